"""Which column of a table holds its text. docs/files.md states the rule for users."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import Content, content_of, heading_key, is_prose, is_sentence, text_of
from lexitone.io.headings import SHORT_TEXT_WORDS, TEXT_WORDS, names_text

# What `score --documents` says about each document. None of it is the document's text.
DOCUMENT_COLUMNS = ("file", "folder", "title", "author", "date", "source")
# With no space in it: an address, a handle, an id in mixed case, or a short code in capitals.
CODE = re.compile(r"(?=\S*(?:[_@/]|\w\.\w|[a-z][A-Z]))[!-~]+|[A-Z]{2,3}(?:-[A-Z]+)*|[0-9a-f-]{16,}")
# A year, after a month's name or with another number.
YEAR, DATE_SHARE = re.compile(r"(?:^[A-Z]\w+ |\d\D+)(?:19|20)\d\d$|(?<!\d)(?:19|20)\d\d\D+\d"), 0.15
MIN_CHOICES, CHOICE_WORDS = 4, 5


def _is_words(cell: object) -> bool:
    """A date stays one with the names of its day and month."""
    text = text_of(cell)[:200]
    is_date = YEAR.search(text) and sum(map(str.isdigit, text)) >= DATE_SHARE * len(text) and not is_sentence(text)
    return content_of(cell) == Content.WORDS and not is_date and not CODE.fullmatch(text)


def _holds_words(cells: Sequence[Any], is_named: bool) -> bool:
    """Many a tweet is a handle or a link."""
    words = list(filter(_is_words, cells))
    return 2 * len(words) >= len(cells) or (is_named and any(map(is_prose, words)))


def _is_choice(cells: Sequence[Any]) -> bool:
    """A few short answers over and over, such as "yes" or "somewhat agree"."""
    is_short = not any(is_sentence(cell) or len(text_of(cell).split()) > CHOICE_WORDS for cell in cells)
    return len(cells) >= MIN_CHOICES and len(set(map(text_of, cells))) * 2 <= len(cells) and is_short


def plausible_columns(sample: Mapping[str, Sequence[Any]]) -> list[str]:
    """The likeliest to hold the text, given some cells of each. There may be one, several or none."""
    filled = {name: [cell for cell in cells if content_of(cell) != Content.EMPTY] for name, cells in sample.items()}
    wordy = {name: cells for name, cells in filled.items() if _holds_words(cells, names_text(name))}
    free = [name for name, cells in wordy.items() if any(map(is_prose, cells)) and not _is_choice(cells)]
    headings = TEXT_WORDS if free else TEXT_WORDS | SHORT_TEXT_WORDS

    def rank(name: str) -> int:
        is_text, is_named, has_prose = (
            heading_key(name) == "text",
            names_text(name, headings),
            any(map(is_prose, wordy[name])),
        )
        if not wordy[name]:  # An open question may be unanswered in the first rows.
            return 4 if is_text else 2 * is_named
        if free and _is_choice(wordy[name]):  # Short verdicts recur too.
            return has_prose * (4 if is_text else 2 * is_named)
        return 4 if is_text else 3 if is_named else 1 + has_prose

    best = max(map(rank, wordy), default=0)
    return [name for name in wordy if best and rank(name) == best]


def text_column(sample: Mapping[str, Sequence[Any]]) -> str:
    found = plausible_columns(sample)
    if len(found) > 1:
        raise LexitoneError(f"which column holds the text? Name one or more with --column: {', '.join(found)}")
    if not found:
        raise LexitoneError(f"no column holds words; to score one anyway, name it with --column: {', '.join(sample)}")
    return found[0]
