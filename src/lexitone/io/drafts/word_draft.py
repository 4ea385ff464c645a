"""Word. It has no lines of its own, so each paragraph counts as one."""

import re
from itertools import groupby

from lexitone.io.documents import open_word
from lexitone.io.drafts.prose import BARE_REFERENCES, Break, Part, Stretch, unless_title

# A built-in style has its English name in the file, whatever the language of Word.
NOT_PROSE = re.compile(r"quote|title|bibliography|code|preformatted|verbatim|^toc|block text", re.IGNORECASE)
HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
SHOWN_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or w:rPr/w:vanish)]"
IS_ITALIC = "w:rPr/w:i[not(@w:val='0' or @w:val='false')] | w:rPr/w:rStyle[@w:val='Emphasis']"


def word_parts(data: bytes) -> tuple[str, list[Part]]:
    """The paragraphs as lines of text, and the parts of that."""
    document, lines, position = open_word(data), [], 0
    styles = {style.style_id: style.name or "" for style in document.styles}
    parts: list[Part] = []
    for paragraph in document.element.body.xpath(".//w:p[not(ancestor::w:p)]"):
        style, line = styles.get(paragraph.style, paragraph.style or ""), ""
        own: list[Part] = []
        for is_italic, runs in groupby(paragraph.xpath(SHOWN_RUNS), lambda run: bool(run.xpath(IS_ITALIC))):
            text = re.sub(r"[\r\n]", " ", "".join(run.text for run in runs))
            stretch = Stretch(position + len(line), position + len(line) + len(text), text)
            own += unless_title([stretch]) if is_italic else [stretch]
            line += text
        if (heading := HEADING.match(style)) or (
            BARE_REFERENCES.fullmatch(line) and not paragraph.xpath("parent::w:tc")
        ):
            parts.append(Break(int(heading[1]) if heading else 9, line))
        elif not NOT_PROSE.search(style):
            parts += [*own, Break()]
        lines.append(line)
        position += len(line) + 1
    return "\n".join(lines), parts
