"""Read a user's own terms and their scores."""

import difflib
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row
from lexitone.io.files import PathLike
from lexitone.io.ratings import SCORE_NAMES, RatingTable
from lexitone.io.tables import read_rows
from lexitone.text.words import TOKEN

if TYPE_CHECKING:
    import pandas as pd

OwnWords: TypeAlias = "PathLike | Mapping[str, Any] | pd.DataFrame"


class Entry(NamedTuple):
    polarity: float | None
    subjectivity: float | None


SCORES = Entry._fields


def _table(source: Any) -> RatingTable:
    """From a file; a data frame; or a dict of terms to a polarity, a pair of scores, or scores by name."""
    if isinstance(source, str | os.PathLike):
        return RatingTable(source, read_rows(source), SCORES)
    if hasattr(source, "columns"):
        frame = source if source.index.dtype.kind in "iu" else source.rename_axis("term").reset_index()
        rows = [list(frame.columns), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
    elif hasattr(source, "items"):
        rows = [["term", *SCORES], *([term, *_pair(term, value)] for term, value in source.items())]
    else:
        raise TypeError(f"own_words takes a path, a dict or a data frame, not a {type(source).__name__}")
    return RatingTable("own_words", [Row(number, cells) for number, cells in enumerate(rows)], SCORES)


def _pair(term: str, value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        if unknown := value.keys() - set(SCORES):
            raise LexitoneError(f"own_words: '{term}' has '{unknown.pop()}'; the scores are polarity and subjectivity")
        return [value.get(name) for name in SCORES]
    return list(value) if isinstance(value, tuple | list) else [value]


def _score_columns(table: RatingTable) -> tuple[int | None, int | None]:
    """The columns of polarity and of subjectivity. One that may have been meant for either is never passed over."""
    polarity, subjectivity = table.column(SCORE_NAMES), table.column(["subjectivity"])
    others = [at for at in range(len(table.header)) if at not in (table.term_column, polarity, subjectivity)]
    for name, found in zip(SCORES, (polarity, subjectivity), strict=True):
        for heading in (table.header[at] for at in others if found is None):
            if heading.startswith(name[:3]) or difflib.get_close_matches(name, [heading], 1, 0.8):
                raise LexitoneError(f"{table.name}: unknown column '{heading}'; did you mean '{name}'?")
    unnamed = [table.header[at] for at in others if at in table.number_columns() and table.header[at] not in ("", "id")]
    if polarity is None and subjectivity is not None and unnamed:
        raise LexitoneError(f"{table.name}: unknown column '{unnamed[0]}'; the scores are polarity and subjectivity")
    if not table.header and len(table.number_columns()) > 1:
        raise table.error(table.rows[0].number, "which number is which? Add the header term, polarity, subjectivity")
    return table.score_column() if polarity is None and subjectivity is None else polarity, subjectivity


def read_entries(source: OwnWords, repair: Callable[[str], str]) -> dict[str, Entry]:
    """Each term is repaired as texts are, and in its own case: ":D" is a face, and ":d" is none."""
    if isinstance(source, Mapping) and not source:
        return {}
    table = _table(source)
    polarity_column, subjectivity_column = _score_columns(table)
    optional = polarity_column is not None and subjectivity_column is not None
    polarity = {} if polarity_column is None else table.values(polarity_column, (-1, 1), optional)
    subjectivity = {} if subjectivity_column is None else table.values(subjectivity_column, (0, 1), optional)
    entries = {}
    for row in table.rows:
        written, term = table.term(row), repair(str(row.cells[table.term_column]))
        if not TOKEN.search(term) or term in ".,":
            raise table.error(row.number, f"'{written}' holds no word or emoji, so it could never match")
        if written not in polarity and written not in subjectivity:
            raise table.error(row.number, f"'{written}' has no score")
        entries[term] = Entry(polarity.get(written), subjectivity.get(written))
    return entries
