"""Compare groups of texts: means, differences and trends, with bootstrap intervals."""

import math
import random
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from lexitone.analysis.dates import find_periods
from lexitone.errors import LexitoneError
from lexitone.io.cells import fold, number_of, text_of

SCORES = ("subjectivity", "polarity")
NO_GROUP = "(empty)"
DRAWS, LEVEL = 2000, 0.95
MAX_UNITS = 2000  # More rows or clusters than this are dealt at random into as many blocks, which are resampled.
MAX_GROUPS, MAX_PAIRED_GROUPS, KEPT_TEXTS = 500, 8, 20_000


@dataclass
class Comparison:
    by: str
    cluster: str | None
    groups: pd.DataFrame  # `group`, `score`, `n`, `mean`, `low` and `high`.
    differences: pd.DataFrame  # Of `first` minus `second`, with Cohen's `d`.
    trend: pd.DataFrame  # For dates: the `change_a_year`.
    unscored: int
    sample: pd.DataFrame = field(repr=False)  # Some rows' `group`, `text` and scores, from which drivers are found.

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "groups": self.groups,
            **({"trend": self.trend} if len(self.trend) else {"differences": self.differences}),
        }


def _gathered(rows: Iterable[Mapping[str, Any]], seed: int) -> tuple[pd.DataFrame, dict[int, str]]:
    """The rows in little memory, and the texts of a random few."""
    chance, texts = random.Random(seed), list[tuple[int, str]]()
    codes: dict[str, dict[str, int]] = {"group": {}, "cluster": {}}
    columns = {"group": array("q"), "cluster": array("q")} | {name: array("d") for name in SCORES}
    for number, row in enumerate(rows):
        for name, known in codes.items():
            cell = row.get(name)
            written = text_of(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
            columns[name].append(known.setdefault("" if written in ("nan", "NaT", "<NA>") else written, len(known)))
        for name in SCORES:
            columns[name].append(math.nan if (value := number_of(row[name])) is None else value)  # type: ignore[arg-type]
        if number < KEPT_TEXTS:
            texts.append((number, row["text"]))
        elif (slot := chance.randrange(number + 1)) < KEPT_TEXTS:
            texts[slot] = number, row["text"]
    frame = pd.DataFrame({name: np.asarray(values) for name, values in columns.items()})
    for name, known in codes.items():
        frame[name] = pd.Categorical.from_codes(frame[name], list(known))
    return frame, dict(texts)


def _group_names(cells: pd.Series) -> dict[str, str]:
    """Spellings that differ only in case or spacing are one group, under the commonest."""
    by_frequency = list(cells.value_counts().index)
    commonest = {fold(cell): cell for cell in reversed(by_frequency)}
    return {cell: commonest[fold(cell)] for cell in by_frequency}


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (name == NO_GROUP, number_of(name) is None, number_of(name) or 0, fold(name)))


class _Bootstrap:
    """Resamples units: whole clusters across all the groups, or else rows within each group."""

    def __init__(self, frame: pd.DataFrame, is_clustered: bool, seed: int) -> None:
        self.generator, self.is_clustered = np.random.default_rng(seed), is_clustered
        self.frame = frame
        if is_clustered:
            clusters = frame["cluster"].cat.codes.to_numpy().astype(np.int64)
            alone = (frame["cluster"] == "").to_numpy()  # A row with no cluster is its own.
            clusters[alone] = clusters.max() + 1 + np.arange(alone.sum())
            self.units = self._blocks(np.unique(clusters, return_inverse=True)[1])
            self.weights = self._weights(self.units.max() + 1)

    def _blocks(self, units: np.ndarray) -> np.ndarray:
        return self.generator.permutation(units.max() + 1)[units] % MAX_UNITS

    def _weights(self, units: int) -> np.ndarray:
        return self.generator.multinomial(units, np.full(units, 1 / units), DRAWS).astype(np.float32)

    def sums(self, rows: np.ndarray, columns: list[np.ndarray]) -> tuple[np.ndarray, int]:
        """For each draw, each column's sum over those rows; and how many units the rows are in."""
        units = self.units[rows] if self.is_clustered else self._blocks(np.arange(len(rows)))
        weights = self.weights if self.is_clustered else self._weights(units.max() + 1)
        by_unit = np.stack([np.bincount(units, column, weights.shape[1]) for column in columns], axis=1)
        return weights @ by_unit, len(np.unique(units))


def _interval(draws: np.ndarray, units: int) -> tuple[float, float]:
    """Percentiles, widened as Student's t widens an interval when there are few units (Hesterberg 2015)."""
    draws = draws[np.isfinite(draws)]
    if units < 2 or not len(draws):
        return math.nan, math.nan
    tail = stats.norm.cdf(-math.sqrt(units / (units - 1)) * stats.t.ppf((1 + LEVEL) / 2, units - 1))
    low, high = np.quantile(draws, [tail, 1 - tail])
    return float(low), float(high)


def _cohen_d(first: np.ndarray, second: np.ndarray) -> float:
    freedom = len(first) + len(second) - 2
    spread = math.sqrt((first.var() * len(first) + second.var() * len(second)) / freedom) if freedom else 0
    return float(first.mean() - second.mean()) / spread if spread else math.nan


def compare_rows(
    rows: Iterable[Mapping[str, Any]],
    by: str,
    cluster: str | None = None,
    period: str | None = None,
    day_first: bool | None = None,
    seed: int = 0,
) -> Comparison:
    """Each row has its `group`, its `cluster` if there is one, its `text` and its scores."""
    frame, texts = _gathered(rows, seed)
    if frame[list(SCORES)].isna().all(axis=None):
        raise LexitoneError("no text could be scored, so there is nothing to compare")
    periods = find_periods([cell for cell in frame["group"].cat.categories if cell], period, day_first)
    years = frame["group"].map(periods.years).to_numpy(float) if periods else None
    frame["group"] = frame["group"].map((periods.labels if periods else _group_names(frame["group"])) | {"": NO_GROUP})
    members = frame.groupby("group", observed=True).indices
    if len(members) > MAX_GROUPS:
        raise LexitoneError(f"the column '{by}' has {len(members):,} different values, and {MAX_GROUPS} is the limit")
    names, bootstrap = _in_order(members), _Bootstrap(frame, cluster is not None, seed)
    largest = max(names, key=lambda name: len(members[name]))
    pairs = (
        combinations(names, 2)
        if len(names) <= MAX_PAIRED_GROUPS
        else ((name, largest) for name in names if name != largest)
    )
    pairs_to_compare = [] if periods else list(pairs)
    means, differences, trend = [], [], []
    for score in SCORES:
        values, draws, units, scored = frame[score].to_numpy(), {}, {}, {}
        for name in names:
            scored[name] = members[name][~np.isnan(values[members[name]])]
            if not len(own := values[scored[name]]):
                means.append((name, score, 0, math.nan, math.nan, math.nan))
                continue
            sums, units[name] = bootstrap.sums(scored[name], [own, np.ones(len(own))])
            draws[name] = sums[:, 0] / np.where(sums[:, 1], sums[:, 1], np.nan)
            means.append((name, score, len(own), own.mean(), *_interval(draws[name], units[name])))
        for first, second in (pair for pair in pairs_to_compare if draws.keys() >= set(pair)):
            one, other = values[scored[first]], values[scored[second]]
            interval = _interval(draws[first] - draws[second], min(units[first], units[second]))
            differences.append((first, second, score, one.mean() - other.mean(), *interval, _cohen_d(one, other)))
        if years is not None:
            trend += [(score, *row) for row in _slope(years, values, bootstrap)]
    sample = frame.loc[sorted(texts), ["group", *SCORES]].assign(text=[texts[row] for row in sorted(texts)])
    return Comparison(
        by,
        cluster,
        pd.DataFrame(means, columns=["group", "score", "n", "mean", "low", "high"]).round(4),
        pd.DataFrame(differences, columns=["first", "second", "score", "difference", "low", "high", "d"]).round(4),
        pd.DataFrame(trend, columns=["score", "change_a_year", "low", "high"]).round(4),
        int(frame["polarity"].isna().sum()),
        sample,
    )


def _slope(years: np.ndarray, values: np.ndarray, bootstrap: _Bootstrap) -> list[tuple[float, float, float]]:
    """The least-squares line through the single texts, if their dates differ."""
    rows = np.flatnonzero(~np.isnan(years + values))
    if len(np.unique(years[rows])) < 2:
        return []
    x, y = years[rows] - years[rows].mean(), values[rows]
    sums, units = bootstrap.sums(rows, [np.ones(len(x)), x, y, x * x, x * y])
    count, sum_x, sum_y, sum_xx, sum_xy = sums.T
    spread = count * sum_xx - sum_x**2
    slopes = (count * sum_xy - sum_x * sum_y) / np.where(spread > 1e-12, spread, np.nan)
    return [(float(x @ y / (x @ x)), *_interval(slopes, units))]
