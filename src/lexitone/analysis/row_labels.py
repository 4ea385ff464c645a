"""People's labels for some of a table's rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import pandas as pd

from lexitone.analysis.labels import Labels, Scale, likely_score, read_labels
from lexitone.io.cells import text_of
from lexitone.io.records import Record
from lexitone.io.texts import Texts


@dataclass
class RowLabels:
    rows: np.ndarray  # Counted from 0.
    labels: Labels
    weights: np.ndarray | None  # How many rows each stands for, up to a factor. None until the groups are known.
    design: str  # For the methods paragraph.
    notes: list[str] = field(default_factory=list)
    agreement: pd.DataFrame = field(default_factory=pd.DataFrame)

    def weigh_by(self, groups: Sequence[np.ndarray]) -> None:
        """Unless the design is known, a group's labels stand for all its rows. These are all the table's groups."""
        if self.weights is None:
            sizes = np.array(list(map(len, groups)))
            group_of = np.repeat(np.arange(len(groups)), sizes)[np.argsort(np.concatenate(groups))][self.rows]
            self.weights = sizes[group_of] / np.bincount(group_of)[group_of]


class LabelSource(Protocol):
    score: str | None

    def see(self, row: int, record: Record) -> bool:
        """Look at each row in turn. Returns whether it may have a label."""

    def found(self, rows: int) -> RowLabels: ...


class LabelColumn:
    """A column that is filled in for some rows, which are taken for a random sample of each group."""

    def __init__(self, texts: Texts, column: str, score: str | None, order: Sequence[str], scale: Scale | None) -> None:
        self.texts, self.column, self.score, self.order, self.scale = texts, texts.find(column), score, order, scale
        self.cells: dict[int, object] = {}

    def see(self, row: int, record: Record) -> bool:
        if is_filled := bool(text_of(cell := self.texts.value(record, self.column))):
            self.cells[row] = cell
        return is_filled

    def found(self, rows: int) -> RowLabels:
        cells = list(self.cells.values())
        labels = read_labels(cells, self.score or likely_score(cells), self.order, self.scale, self.column)
        kept = ~np.isnan(labels.values)
        notes = [f"The labels in '{self.column}' are read on a scale from {labels.scale[0]:g} to {labels.scale[1]:g}."]
        if left_out := sum(map(math.isnan, labels.values)):
            notes.append(f"Labels that count as missing: {left_out:,}.")
        design = "taken to be a random sample within each group"
        chosen = np.array(list(self.cells), np.int64)[kept]
        return RowLabels(chosen, labels._replace(values=labels.values[kept]), None, design, notes)


def labelled_records(texts: Texts, source: LabelColumn) -> tuple[list[Record], RowLabels]:
    """The labelled rows, held in memory. Their labels are checked before any time goes into scoring."""
    records = {row: record for row, record in enumerate(texts.records) if source.see(row, record)}
    found = source.found(len(records))
    return [records[row] for row in found.rows], found
