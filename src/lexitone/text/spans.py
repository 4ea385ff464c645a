"""The units that text is cut into: paragraphs, and the quoted and unquoted spans in them."""

from enum import IntEnum
from typing import NamedTuple

# Readers put these round a quotation that the markup declares without marks, such as <q>.
MARKUP_OPEN, MARKUP_CLOSE = "\ue000", "\ue001"


class Paragraph(NamedTuple):
    text: str
    block: bool = False  # Set off as a block quotation.


class Kind(IntEnum):
    PROSE = 0
    INLINE = 1
    BLOCK = 2
    TITLE = 3  # Inside quotation marks, but a name: not counted at all.


class Span(NamedTuple):
    kind: Kind
    text: str


def displayed(text: str) -> str:
    """A span as a reader should see it."""
    return " ".join(text.replace(MARKUP_OPEN, "").replace(MARKUP_CLOSE, "").split())
