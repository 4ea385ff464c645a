"""Read any file of terms and scores."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from lexitone.errors import LexitoneError
from lexitone.io.cells import Content, Row, content_of, heading_key, is_blank, number_of, text_of, used_width
from lexitone.io.files import PathLike
from lexitone.io.headings import title_rows
from lexitone.io.tables import read_rows
from lexitone.text.words import normalise

TERM_NAMES = ("term", "word", "phrase", "item", "text", "token", "expression", "entry", "wort")
SCORE_NAMES = ("score", "polarity", "valence", "sentiment", "rating", "value")
MISTYPED_NUMBER = re.compile(r"[-+−–]?[\dOol]*[.,]?[\dOol]*\d[\dOol%]*|[-+−–][\dOol.,]+")
WHOLE_NUMBER = re.compile(r"[-+−]?\d+")
SAMPLE_ROWS = 200
MAX_TERM_WORDS, MAX_SENTENCE_SHARE = 5, 0.25


class RatingTable:
    """The rows of a table of terms, with or without a header. `name` is for messages."""

    def __init__(self, name: object, rows: Sequence[Row], other_headings: Sequence[str] = ()) -> None:
        self.name = name
        rows = [row for row in rows if not text_of(next(iter(row.cells), "")).startswith("# ")]
        if not any(used_width(row.cells) > 1 for row in rows):
            raise LexitoneError(f"{name}: no row holds a term and a number, separated by a tab, comma or semicolon")
        first, *body = (row for row in rows[title_rows(rows[:SAMPLE_ROWS]) :] if not is_blank(row.cells))
        headings = [_singular(cell) for cell in first.cells[: used_width(first.cells)]]
        is_named = {*TERM_NAMES, *SCORE_NAMES, *map(_singular, other_headings)}.intersection(headings)
        is_rated = any(number_of(cell) is not None or MISTYPED_NUMBER.fullmatch(text_of(cell)) for cell in first.cells)
        # A first row with no number is a header only if it names a column. Otherwise its bad score gets reported.
        self.header = headings if is_named and not is_rated else []
        self.rows = body if self.header else [first, *body]
        self.width = len(headings)
        if not self.rows:
            raise LexitoneError(f"{name}: no row holds a term and a number")
        if not self.header:
            self._refuse_decimal_commas()
        self.term_column = self._term_column()

    def _refuse_decimal_commas(self) -> None:
        for number, cells in self.rows:
            if used_width(cells) > 2 and all(isinstance(c, str) and WHOLE_NUMBER.fullmatch(c) for c in cells[1:3]):
                raise LexitoneError(
                    f"{self.name}, line {number}: is {cells[1]},{cells[2]} one number? Write it with a point, "
                    "or name the columns in a header"
                )

    def _columns_of(self, *kinds: Content) -> list[int]:
        sample = [row.cells for row in self.rows[:SAMPLE_ROWS]]
        counts = [
            sum(content_of(cells[at]) in kinds for cells in sample if at < len(cells)) for at in range(self.width)
        ]
        return [at for at, count in enumerate(counts) if count * 2 >= len(sample)]

    def _term_column(self) -> int:
        if (named := self.column(TERM_NAMES)) is not None:
            return named
        wordy = self._columns_of(Content.WORDS)
        if len(wordy) > 1 and self.width > 2:
            raise LexitoneError(f"{self.name}: several columns hold words; put the heading 'term' over the terms")
        return wordy[0] if wordy else 0

    def column(self, names: Sequence[str]) -> int | None:
        return next((self.header.index(name) for name in map(_singular, names) if name in self.header), None)

    def number_columns(self) -> list[int]:
        return [at for at in self._columns_of(Content.FIGURES) if at != self.term_column]

    def score_column(self) -> int:
        if (named := self.column(SCORE_NAMES)) is not None:
            return named
        numeric = self.number_columns()
        if self.header and len(numeric) > 1:
            raise LexitoneError(f"{self.name}: several columns hold numbers; name the one with the scores 'score'")
        return next((at for at in numeric if at > self.term_column), numeric[0] if numeric else self.term_column + 1)

    def error(self, row: int, problem: str) -> LexitoneError:
        return LexitoneError(f"{self.name}, line {row}: {problem}")

    def term(self, row: Row) -> str:
        written = text_of(row.cells[self.term_column]) if self.term_column < len(row.cells) else ""
        return normalise(" ".join(written.lower().split()))

    def values(self, column: int, scale: Sequence[float] | None, optional: bool = False) -> dict[str, float]:
        """Each lower-case term's value in one column. A repeated term gets its mean."""
        found = defaultdict(list)
        for row in self.rows:
            if used_width(row.cells) > self.width:
                raise self.error(row.number, "more cells than the first row has; is a comma unquoted?")
            cell = row.cells[column] if column < len(row.cells) else None
            if optional and not text_of(cell):
                continue
            if not self.term(row):
                raise self.error(row.number, "the term is missing")
            if (value := number_of(cell)) is None:
                hint = "; a header names its columns term and score" if row is self.rows[0] and not self.header else ""
                raise self.error(row.number, f"'{text_of(cell)}' is not a number{hint}")
            if scale and not scale[0] <= value <= scale[1]:
                raise self.error(row.number, f"{value} is outside {scale[0]:g} to {scale[1]:g}")
            found[self.term(row)].append(value)
        return {term: fmean(values) for term, values in found.items()}


def refuse_sentences(terms: Collection[str], path: PathLike) -> None:
    """The word model would store each sentence as one entry, and learn nothing from it."""
    sentences = [term for term in terms if term.count(" ") >= (2 if term.endswith((".", "!", "?")) else MAX_TERM_WORDS)]
    if len(sentences) > MAX_SENTENCE_SHARE * len(terms):
        raise LexitoneError(
            f"{path}: `polarity_training` takes words and short phrases, and this holds sentences such as "
            f"'{sentences[0][:60]}'; learn from those with `lexitone fit`"
        )


def _singular(heading: object) -> str:
    return heading_key(heading).removesuffix("s")


def read_ratings(path: PathLike, scale: Sequence[float] | None = (-1, 1), column: str = "") -> dict[str, float]:
    """Scores by term, moved from `scale` to -1..1. With no scale they stay as they are."""
    table = RatingTable(path, read_rows(path), [column] if column else [])
    at = table.column([column]) if column and table.header else table.score_column()
    if at is None:
        raise LexitoneError(f"{path}: no column is named '{column}'; the columns are {', '.join(table.header)}")
    values = table.values(at, scale)
    if not scale:
        return values
    middle, half = (scale[0] + scale[1]) / 2, (scale[1] - scale[0]) / 2
    return {term: (value - middle) / half for term, value in values.items()}
