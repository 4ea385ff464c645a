"""Word. It has no lines of its own, so each paragraph counts as one."""

import re
from itertools import groupby
from operator import attrgetter

from lexitone.io.documents.trees import QUOTATION_STYLE
from lexitone.io.documents.word_file import WordFile
from lexitone.io.drafts.prose import BARE_REFERENCES, Break, Part, Stretch, unless_title

# A built-in style has its English name in the file, whatever the language of Word.
NOT_PROSE = re.compile(rf"{QUOTATION_STYLE.pattern}|title|bibliography|code|preformatted|verbatim|^toc", re.IGNORECASE)
HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
IS_ITALIC = "w:rPr/w:i[not(@w:val='0' or @w:val='false')] | w:rPr/w:rStyle[@w:val='Emphasis']"


def word_parts(data: bytes) -> tuple[str, list[Part]]:
    """The paragraphs as lines of text, and the parts of that. Text boxes and notes come last."""
    lines, position = [], 0
    parts: list[Part] = []
    for paragraph in sorted(WordFile(data).paragraphs(), key=attrgetter("is_aside")):
        style, line = paragraph.styles[0], ""
        own: list[Part] = []
        for is_italic, runs in groupby(paragraph.runs, lambda run: bool(run.xpath(IS_ITALIC))):
            text = re.sub(r"[\r\n]", " ", "".join(run.text for run in runs))
            stretch = Stretch(position + len(line), position + len(line) + len(text), text)
            own += unless_title([stretch]) if is_italic else [stretch]
            line += text
        if (heading := HEADING.match(style)) or (BARE_REFERENCES.fullmatch(line) and not paragraph.is_in_table):
            parts.append(Break(int(heading[1]) if heading else 9, line))
        elif not NOT_PROSE.search(style):
            parts += [*own, Break()]
        lines.append(line)
        position += len(line) + 1
    return "\n".join(lines), parts
