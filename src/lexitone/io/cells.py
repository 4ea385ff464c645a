"""What a table's cells hold."""

import datetime
import math
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
# Numbers with units, dates and times: digits, and no letters but those of a month or a time zone.
FIGURES = re.compile(r"[\W\d]*\d(?:[\W\dTZ]|[AaPp][Mm]|UTC|GMT)*|\d{1,2}[ -][A-Za-z]{3,9}\.?[ -]\d{2,4}")
CODE = re.compile(r"(?=\S*\d)[!-~]+")
SENTENCE_END = re.compile(r"[^\W\d_]{2}[.!…]+\W*$")
UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{4}")
NO_VALUE = ("", "na", "n/a", "nan", "null", "none", "-", "#n/a")


class Row(NamedTuple):
    number: int  # In its file, from 1.
    cells: list[Any]


class Content(Enum):
    EMPTY = auto()
    FIGURES = auto()
    CODE = auto()  # Such as an id or an address.
    WORDS = auto()


def text_of(cell: object) -> str:
    return "" if cell is None else str(cell).strip()


def fold(cell: object) -> str:
    """A cell's text for comparing: case, spacing and the kind of apostrophe do not matter."""
    return " ".join(text_of(cell).casefold().replace("’", "'").replace("´", "'").split())


def heading_key(cell: object) -> str:
    """A heading for comparing: "reviewText", "Review_Text" and "review text:" are one."""
    return fold(re.sub(r"[_.:-]|(?<=[a-z])(?=[A-Z])", " ", text_of(cell)))


def number_of(cell: object) -> float | None:
    """The cell as a number, with a decimal point or comma."""
    text = text_of(cell).replace("−", "-")
    if not NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def content_of(cell: object) -> Content:
    text = text_of(cell)
    if text.lower() in NO_VALUE:
        return Content.EMPTY
    if isinstance(cell, int | float | datetime.date) or number_of(text) is not None:
        return Content.FIGURES
    if len(text) < 40 and FIGURES.fullmatch(text):
        return Content.FIGURES
    return Content.CODE if isinstance(cell, list | dict) or CODE.fullmatch(text) else Content.WORDS


def is_prose(cell: object) -> bool:
    """Whether it is several words, and not a name such as "Joy Love" or "Fall 2023"."""
    if not isinstance(cell, str) or content_of(cell) != Content.WORDS:
        return False
    words = cell.split(maxsplit=12)
    if len(words) == 1:
        return bool(UNSPACED_SCRIPT.search(cell[:200]))
    return len(words) > 4 or any(word[0].isalpha() and not word[0].isupper() for word in words) or is_sentence(cell)


def is_sentence(cell: object) -> bool:
    return " " in text_of(cell) and bool(SENTENCE_END.search(text_of(cell)[-30:]))


def is_blank(cells: Sequence[Any]) -> bool:
    return not any(map(text_of, cells))


def used_width(cells: Sequence[Any]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if text_of(cell)), default=0)


def as_text(cell: object) -> object:
    """Keep a spreadsheet from running a CSV cell as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and number_of(cell) is None
    return f"'{cell}" if risky else cell
