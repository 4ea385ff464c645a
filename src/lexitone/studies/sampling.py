"""Draw a random sample of a user's rows, and write the page on which people label it."""

import math
from array import array
from collections.abc import Sequence
from itertools import chain
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import special

from lexitone.analysis.given_aspects import ADDED
from lexitone.analysis.groups import Column, Group, crossed, read_factors
from lexitone.analysis.intervals import ALPHA, MIN_UNITS
from lexitone.analysis.scored_texts import SCALES
from lexitone.errors import LexitoneError
from lexitone.io.cells import NO_VALUE, fold, heading_key
from lexitone.io.files import write_json, write_text
from lexitone.io.spool import Spool
from lexitone.io.texts import Texts
from lexitone.learning.draws import chance_of
from lexitone.scoring.scores import COLUMNS
from lexitone.studies.handouts import web_page
from lexitone.studies.keys import LABELS, Key, make_key
from lexitone.studies.row_marks import MAX_CELLS, SUM_MODULUS, RowMark, cell_marks, other_columns, text_mark

MAX_SIZE = 20_000
SHOWN_WIDTHS = (0.2, 0.1, 0.05)  # As shares of the scale.


class Sample(NamedTuple):
    page: Path  # For the raters.
    key: Path
    sizes: dict[str, int]  # By group.
    advice: str


def labels_needed(width: float, score: str) -> int:
    """For a mean's interval to be no wider, even if the labels vary all they can and the model adds nothing."""
    low, high = SCALES[score]
    return math.ceil((special.ndtri(1 - ALPHA / 2) * (high - low) / width) ** 2) + 2


def _allotted(sizes: Sequence[int], total: int) -> list[int]:
    """As many from each group, since each group's mean is wanted. What a small one cannot take goes to the others."""
    shares = [0] * len(sizes)
    for done, at in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[at] = min(sizes[at], (total - sum(shares)) // (len(sizes) - done))
    return shares


def _advice(score: str, groups: Sequence[Group], shares: Sequence[int]) -> str:
    span, whose = SCALES[score][1] - SCALES[score][0], "each group's" if len(groups) > 1 else "the"
    width = min(special.ndtri(1 - ALPHA / 2) / math.sqrt(max(min(shares) - 2, 1)), 1) * span
    needs = ", ".join(f"{labels_needed(span * each, score):,} for {span * each:g}" for each in SHOWN_WIDTHS)
    return (
        f"With these labels, the 95% interval of {whose} mean is at most about {width:.2f} wide. Labels needed"
        f"{' in each group' * (len(groups) > 1)} for other widths: {needs}. A model that agrees with them needs fewer."
    )


def _lots(alike: np.ndarray) -> np.ndarray:
    """From each row's hash. Rows that are alike draw apart."""
    order = np.argsort(alike, kind="stable")
    turns = np.empty(len(alike), int)
    turns[order] = np.arange(1, len(alike) + 1) - np.searchsorted(alike[order], alike[order])
    lots = (int.from_bytes(chance_of(f"{each:016x} {turn}")) for each, turn in zip(alike, turns, strict=True))
    return np.fromiter(lots, np.uint64, len(alike))


def draw_sample(
    texts: Texts,
    score: str,
    folder: Path,
    size: int | None = None,
    width: float | None = None,
    by: Sequence[str] = (),
    period: str | None = None,
    day_first: bool | None = None,
    seed: int = 0,
) -> Sample:
    """A row's chance depends on its cells and not on its place. Rows with no text or no score are passed over."""
    if score not in SCALES:
        raise LexitoneError(f"the score is polarity or subjectivity, not '{score}'")
    if (size is None) == (width is None) or not (size or width or 0) > 0:
        raise LexitoneError("give either --size, the number of rows, or --width, that of the interval; above 0")
    if not all(isinstance(each, Integral) for each in (size or 0, seed)):
        raise LexitoneError("the size and the seed are whole numbers")
    if not texts.text_column:
        raise LexitoneError("the table holds no text to label; score documents with --by-sentence, or name a --column")
    if set(texts.columns).intersection(COLUMNS) == set(ADDED):
        raise LexitoneError(
            "with only `polarity` and `tone`, these look like scores towards an aspect, which the page cannot ask "
            "about; label them in a column for `compare --label`, or drop `tone` if they are of whole texts"
        )
    names = list(dict.fromkeys(map(texts.find, by)))
    columns = list(map(Column, names))
    others = [name for at, name in enumerate(other_columns(texts)) if at < MAX_CELLS or name in names]
    stored = next((name for name in texts.columns if heading_key(name) == score), None)
    rows, text_marks, alike = Spool[tuple[str, tuple[object, ...]]](), array("Q"), array("Q")
    for record in texts.records:
        text_marks.append(int(text_mark(text := texts.text(record)), 16))
        if text.strip() and not (stored and fold(record.get(stored)) in NO_VALUE):
            rows.append((text, cells := tuple(map(record.get, others))))
            alike.append(int.from_bytes(chance_of("\0".join(map(str, (seed, text, *cells))))))
            for column in columns:
                column.add(texts.value(record, column.name))
    if not rows:
        raise LexitoneError("no row has a text to label")
    groups = crossed(read_factors(columns, period, day_first), len(rows))
    sizes = [len(group.rows) for group in groups]
    shares = _allotted(sizes, size) if size else [min(each, labels_needed(width or 1, score)) for each in sizes]
    if (least := sum(min(each, MIN_UNITS) for each in sizes)) > sum(shares):
        raise LexitoneError(f"each group needs {MIN_UNITS} labels for an interval: raise --size to {least:,} or more")
    if sum(shares) > MAX_SIZE:
        raise LexitoneError(f"that is {sum(shares):,} rows to label, and {MAX_SIZE:,} is the limit")

    lots, in_order = _lots(np.asarray(alike)), np.sort(text_marks)
    drawn = [
        group.rows[np.argsort(lots[group.rows])[:share]].tolist() for group, share in zip(groups, shares, strict=True)
    ]
    wanted = set(chain(*drawn))
    found, questions = {at: row for at, row in enumerate(rows) if at in wanted}, []
    table = len(text_marks), sum(text_marks) % SUM_MODULUS, len(rows), sum(shares)
    for stratum, group in enumerate(groups):
        for text, cells in map(found.__getitem__, drawn[stratum]):
            marks, mark = (
                "".join(cell_marks(dict(zip(others, cells, strict=True)), others)),
                np.uint64(int(text_mark(text), 16)),
            )
            counts = (
                *table,
                stratum,
                len(group.rows),
                int(in_order.searchsorted(mark, "right") - in_order.searchsorted(mark)),
            )
            questions.append({"items": [text], "row": str(RowMark(score, *counts, text_mark(text), marks))})
    key: Key = make_key(LABELS, questions, seed) | {"score": score, "by": list(by), "seed": seed}
    page, key_path = folder / key["id"] / "page.html", folder / "keys" / f"{key['id']}.json"
    write_json(key_path, key)
    write_text(page, web_page(key))
    by_group = {group.name or "all": share for group, share in zip(groups, shares, strict=True)}
    return Sample(page, key_path, by_group, _advice(score, groups, shares))
