"""A user's list of people, parties or products, with their aliases."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from lexitone.analysis.term_finder import term_key
from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, heading_key, is_blank, text_of
from lexitone.io.files import PathLike
from lexitone.io.tables import read_rows

TargetList: TypeAlias = PathLike | pd.DataFrame | Mapping[str, str | Iterable[str]] | Iterable[str]
MAX_ALIASES, HEADER_WITHIN_ROWS = 20_000, 10


def read_targets(source: TargetList) -> dict[str, str]:
    """Each alias's key, with its target. A target is also its own alias."""
    name, rows = (
        (str(source), read_rows(source)) if isinstance(source, str | os.PathLike) else ("targets", _rows(source))
    )
    targets: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for number, target, aliases in _entries(name, rows):
        target = spellings.setdefault(term_key(target), target)
        for alias in filter(term_key, [target, *aliases]):
            if (other := targets.setdefault(term_key(alias), target)) != target:
                raise LexitoneError(f"{name}, line {number}: '{alias}' stands for both '{other}' and '{target}'")
        if len(targets) > MAX_ALIASES:
            raise LexitoneError(f"{name}: there are more than {MAX_ALIASES:,} targets and aliases")
    if not targets:
        raise LexitoneError(f"{name}: it names no target")
    return targets


def _rows(source: Any) -> list[Row]:
    if isinstance(source, pd.DataFrame):
        table = [list(source.columns), *source.astype(object).where(source.notna(), None).to_numpy().tolist()]
    else:
        listed = source if isinstance(source, Mapping) else dict.fromkeys(source, ())
        pairs = (
            (target, [each] if isinstance(each, str) else [target, *(each or ())]) for target, each in listed.items()
        )
        table = [["target", "alias"], *([target, alias] for target, aliases in pairs for alias in aliases)]
    return [Row(number, cells) for number, cells in enumerate(table, 1)]


def _is_header(headings: Sequence[str], at: int) -> bool:
    """Further down in a list of one column, Target is a shop."""
    return bool({"target", "targets"}.intersection(headings)) and (
        not at or any(each.startswith("alias") for each in headings)
    )


def _entries(name: str, rows: Sequence[Row]) -> Iterator[tuple[int, str, list[str]]]:
    """A list of one column needs no header. A row with no target goes on with the one above, as in merged cells."""
    rows = [row for row in rows if not is_blank(row.cells)]
    headings = [[heading_key(cell) for cell in row.cells] for row in rows[:HEADER_WITHIN_ROWS]]
    header = next((at for at, row in enumerate(headings) if _is_header(row, at)), None)
    if header is None and any(not is_blank(row.cells[1:]) for row in rows):
        raise LexitoneError(f"{name}: put the headings `target` and `alias` over its columns")
    found = ["target"] if header is None else headings[header]
    column = next(at for at, heading in enumerate(found) if heading in ("target", "targets"))
    alias_columns = [at for at, heading in enumerate(found) if heading.startswith("alias")]
    if not alias_columns and len(set(filter(None, found))) > 1:
        raise LexitoneError(f"{name}: no column is called `alias`; they are: {', '.join(filter(None, found))}")
    target = ""
    for number, cells in rows[0 if header is None else header + 1 :]:
        if not is_blank(cells[len(found) :]):
            raise LexitoneError(f"{name}, line {number}: more cells than headings; give each alias a row of its own")
        texts = [" ".join(text_of(cell).split()) for cell in [*cells, *[None] * len(found)]]
        if not (target := texts[column] or target):
            raise LexitoneError(f"{name}, line {number}: the target is missing")
        if not any(map(str.isalnum, target)):
            raise LexitoneError(f"{name}, line {number}: '{target}' is no name")
        yield number, target, [part for at in alias_columns for part in texts[at].replace("|", ";").split(";")]
