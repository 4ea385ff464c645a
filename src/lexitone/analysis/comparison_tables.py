"""A comparison's three tables: the groups' means, their differences, and their trends."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from lexitone.analysis.estimators import Corrector, Estimator
from lexitone.analysis.groups import Factor, Group
from lexitone.analysis.intervals import MIN_UNITS, TOO_FEW, Estimate, difference, holm
from lexitone.io.table_rows import unique_name

MAX_PAIRED_GROUPS = 8
# Each period that a change is given for: the least span of dates that it suits, and its own days.
TREND_PERIODS = {"year": (150, 365.25), "month": (45, 30.4375), "week": (14, 7), "day": (0, 1)}
GROUP_COLUMNS = ("group", "score", "n", "mean", "low", "high", "labelled", "model_mean", "note")
Row = dict[str, Any]


def _cells(name: str, found: Estimate | None, missing: str) -> Row:
    low, high = found.interval() if found else (math.nan, math.nan)
    note = missing if not found else TOO_FEW if found.size < MIN_UNITS else ""
    return {name: found.value if found else math.nan, "low": low, "high": high, "note": note}


def _frame(rows: Sequence[Row], columns: Sequence[str]) -> pd.DataFrame:
    """There is a `note` only if some row lacks its interval."""
    frame = pd.DataFrame(rows, columns=[*columns, *["note"] * any(row["note"] for row in rows)])
    return frame.round(dict.fromkeys(columns, 4) | {"adjusted_p": 6})


def groups_table(
    groups: Sequence[Group], factors: Sequence[Factor], estimators: Mapping[str, Estimator]
) -> pd.DataFrame:
    rows, apart = [], [unique_name(factor.name, GROUP_COLUMNS) for factor in factors if len(factors) > 1]
    for score, estimator in estimators.items():
        for group in groups:
            scores = estimator.scores[estimator.scored(group.rows)]
            row = {
                "group": group.name,
                "score": score,
                "n": len(scores),
                **dict(zip(apart, group.levels, strict=False)),
            }
            row |= _cells("mean", estimator.estimate(group.rows), "no labelled row" if len(scores) else "no scored row")
            row |= {"labelled": len(estimator.values(group.rows)), "model_mean": scores.mean() if len(scores) else None}
            rows.append(row)
    is_corrected = any(isinstance(each, Corrector) for each in estimators.values())
    return _frame(rows, [*GROUP_COLUMNS[: 8 if is_corrected else 6], *apart])


def _cohen_d(gap: float, first: np.ndarray, second: np.ndarray) -> float:
    freedom = len(first) + len(second) - 2
    spread = math.sqrt((first.var() * len(first) + second.var() * len(second)) / freedom) if freedom else 0
    return gap / spread if spread > 1e-12 else math.nan


def _differences(groups: Sequence[Group], estimators: Mapping[str, Estimator]) -> Iterator[Row]:
    largest = max(range(len(groups)), key=lambda at: len(groups[at].rows))
    pairs = list(combinations(range(len(groups)), 2))
    if len(groups) > MAX_PAIRED_GROUPS:
        pairs = [(at, largest) for at in range(len(groups)) if at != largest]
    for score, estimator in estimators.items():
        means = [estimator.estimate(group.rows) for group in groups]
        values = [estimator.values(group.rows) for group in groups]
        for first, second in pairs:
            if (one := means[first]) and (other := means[second]):
                gap = difference(one, other)
                row = {"first": groups[first].name, "second": groups[second].name, "score": score, "p": gap.p_value()}
                yield row | _cells("difference", gap, "") | {"d": _cohen_d(gap.value, values[first], values[second])}


def _trends(
    groups: Sequence[Group], times: np.ndarray, name: str, estimators: Mapping[str, Estimator]
) -> Iterator[Row]:
    for score, estimator in estimators.items():
        for group in groups:
            slope = estimator.estimate(group.rows, times)
            row = {"group": group.name, "score": score, "p": slope.p_value() if slope else math.nan}
            yield row | _cells(name, slope, "its rows do not span two dates")


def tested_tables(
    groups: Sequence[Group], days: np.ndarray | None, estimators: Mapping[str, Estimator]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The differences and the trends, which are adjusted as one family. The `groups` are by all but the dates."""
    span = np.nanmax(days) - np.nanmin(days) if days is not None else 0
    period, length = next(
        (name, length) for name, (least, length) in TREND_PERIODS.items() if span >= least or not span
    )
    differences = list(_differences(groups, estimators))
    change = f"change_a_{period}"
    trends = list(_trends(groups, days / length, change, estimators)) if days is not None and span else []
    for row, adjusted in zip(rows := differences + trends, holm([row["p"] for row in rows]), strict=True):
        row["adjusted_p"] = adjusted
    return (
        _frame(differences, ["first", "second", "score", "difference", "low", "high", "d", "adjusted_p"]),
        _frame(trends, [*["group"] * bool(groups[0].levels), "score", change, "low", "high", "adjusted_p"]),
    )
