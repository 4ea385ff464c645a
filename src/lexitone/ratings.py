"""Read any file of terms and scores."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from lexitone.errors import LexitoneError
from lexitone.files import PathLike
from lexitone.tables import fold, is_blank, number_of, read_rows, text_of
from lexitone.text.words import normalise

TERM_NAMES = ("term", "word", "phrase", "item", "text", "token", "wort")
SCORE_NAMES = ("score", "polarity", "valence", "sentiment", "rating", "value")
MAX_TITLE_ROWS = 20


class RatingTable:
    """The rows of a table of terms, with or without a header."""

    def __init__(self, path: PathLike, known_columns: Sequence[str] = ()) -> None:
        self.path = path
        rows = [row for row in read_rows(path) if not is_blank(row[1]) and not text_of(row[1][0]).startswith("# ")]
        names = {*TERM_NAMES, *SCORE_NAMES, *map(fold, known_columns)}
        self.header: list[str] = []
        for index, (_, cells) in enumerate(rows[:MAX_TITLE_ROWS]):
            filled = [cell for cell in cells if text_of(cell)]
            if len(filled) < 2:
                continue
            # The first row under a known header is data even if its score is bad, so that it gets reported.
            under_header = len(names.intersection(self.header)) > 1
            if under_header or any(number_of(cell) is not None for cell in filled):
                rows = rows[index:]
                break
            self.header = [fold(cell) for cell in cells]
        else:
            raise LexitoneError(f"{path}: no row holds a term and a number, separated by a tab, comma or semicolon")
        self.rows = rows
        first = rows[0][1]
        words = (index for index, cell in enumerate(first) if text_of(cell) and number_of(cell) is None)
        named = self.column(TERM_NAMES)
        self.term_column = next(words, 0) if named is None else named

    def column(self, names: Sequence[str]) -> int | None:
        return next((self.header.index(name) for name in map(fold, names) if name in self.header), None)

    def score_column(self) -> int:
        if (named := self.column(SCORE_NAMES)) is not None:
            return named
        first = self.rows[0][1]
        numeric = [at for at, cell in enumerate(first) if at != self.term_column and number_of(cell) is not None]
        if self.header and len(numeric) > 1:
            raise LexitoneError(f"{self.path}: several columns hold numbers; name the one with the scores 'score'")
        return next((at for at in numeric if at > self.term_column), numeric[0] if numeric else self.term_column + 1)

    def values(self, column: int, scale: Sequence[float] | None, optional: bool = False) -> dict[str, float]:
        """Each lower-case term's value in one column. A repeated term gets its mean."""
        found = defaultdict(list)
        width = len(self.header)
        for number, cells in self.rows:
            if width and not is_blank(cells[width:]):
                raise LexitoneError(f"{self.path}, line {number}: more cells than the header has; is a comma unquoted?")
            cells = [*cells, *[None] * (max(column, self.term_column) + 1 - len(cells))]
            term, value = normalise(fold_term(cells[self.term_column])), number_of(cells[column])
            if optional and not text_of(cells[column]):
                continue
            if not term:
                raise LexitoneError(f"{self.path}, line {number}: the term is missing")
            if value is None:
                raise LexitoneError(f"{self.path}, line {number}: '{text_of(cells[column])}' is not a number")
            if scale and not scale[0] <= value <= scale[1]:
                raise LexitoneError(f"{self.path}, line {number}: {value} is outside {scale[0]:g} to {scale[1]:g}")
            found[term].append(value)
        return {term: fmean(values) for term, values in found.items()}


def fold_term(cell: object) -> str:
    return " ".join(text_of(cell).lower().split())


def read_ratings(path: PathLike, scale: Sequence[float] | None = (-1, 1), column: str = "") -> dict[str, float]:
    """Scores by term, moved from `scale` to -1..1. With no scale they stay as they are."""
    table = RatingTable(path, [column])
    at = table.column([column]) if column and table.header else table.score_column()
    if at is None:
        raise LexitoneError(f"{path}: no column is named '{column}'; the columns are {', '.join(table.header)}")
    values = table.values(at, scale)
    if not scale:
        return values
    middle, half = (scale[0] + scale[1]) / 2, (scale[1] - scale[0]) / 2
    return {term: (value - middle) / half for term, value in values.items()}
