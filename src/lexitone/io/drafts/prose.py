"""What the readers of drafts give: the stretches of the source that a reader sees, and what ends a paragraph."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexitone.text.quotes import TITLE_SMALL_WORDS, TITLE_WORD

REFERENCES = re.compile(
    r"[\W\d]*(?:references|bibliography|works cited|sources|(?:foot|end)?notes|notes and references|citations"
    r"|further reading|external links|see also|einzelnachweise"
    r"|literatur(?:verzeichnis)?|weblinks|quellen|(?:notes et )?références"
    r"|bibliographie|referencias|referências|bibliografía|bibliografia|note|примечания|参考文献|المراجع|مراجع)\W*",
    re.IGNORECASE,
)
# Without a heading's markup, "Note" or "Sources" may as well start a remark.
BARE_REFERENCES = re.compile(
    r"[\W\d]*(?:references|bibliography|works cited|literaturverzeichnis|bibliographie)\s*", re.IGNORECASE
)


class Stretch(NamedTuple):
    start: int
    end: int
    text: str  # What stands there for a reader.
    is_own: bool = True  # Otherwise it only helps to read the sentence, as a title or a quotation does.


class Break(NamedTuple):
    """Between two paragraphs. It may be a heading."""

    level: int = 0
    heading: str = ""


Part = Stretch | Break


def is_title(text: str) -> bool:
    """For text in italics or a link, which is the name of a work if it is in title case."""
    words = TITLE_WORD.findall(text)
    return bool(words) and words[0][0].isupper() and all(w[0].isupper() or w in TITLE_SMALL_WORDS for w in words)


def unless_title(parts: Iterable[Part]) -> list[Part]:
    parts = list(parts)
    if not is_title("".join(part.text for part in parts if isinstance(part, Stretch))):
        return parts
    return [part._replace(is_own=False) if isinstance(part, Stretch) else part for part in parts]


def without_references(parts: Iterable[Part]) -> Iterator[Part]:
    """A section of references lasts until the next heading of its level or higher. No draft starts with one."""
    level, has_begun = 0, False
    for part in parts:
        if isinstance(part, Stretch):
            has_begun = has_begun or bool(part.text.strip())
        elif part.level and (not level or part.level <= level):
            level = part.level if has_begun and REFERENCES.fullmatch(part.heading) else 0
        if not level or isinstance(part, Break):
            yield part
