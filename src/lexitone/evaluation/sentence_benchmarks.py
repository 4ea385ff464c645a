"""Every system on the sentence benchmarks, on the same rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lexitone.analysis.intervals import bootstrap
from lexitone.analysis.word_list_tools import Predictions
from lexitone.io.files import PathLike
from lexitone.io.frames import read_frame, write_frame
from lexitone.learning.stats import auc, calibration_error, macro_f1, rho, tau
from lexitone.resources.labelled_sets import Labelled

# UMSAB's Hindi is written in Latin letters, which the encoder was not pretrained on. It is reported, and not averaged.
NOT_AVERAGED = ("hi",)
COLUMNS = ["benchmark", "language", "system", "rows", "measure", "value", "low", "high"]


def test_rows(sets: Mapping[str, Sequence[Labelled]]) -> dict[str, list[Labelled]]:
    return {name: [row for row in rows if row.split == "test"] for name, rows in sets.items()}


def all_texts(sets: Mapping[str, Sequence[Labelled]], with_subjectivity: bool = True) -> list[str]:
    rows = (row for rows in test_rows(sets).values() for row in rows)
    return sorted({row.text for row in rows if with_subjectivity or row.polarity is not None})


def write_system(texts: Sequence[str], predictions: Predictions, path: PathLike) -> None:
    write_frame(pd.DataFrame({"text": texts, **predictions._asdict()}), path)


def _measures(rows: Sequence[Labelled], scores: pd.DataFrame, is_graded: bool) -> Iterator[tuple[str, Any]]:
    """Each measure, as a function of row numbers."""
    found = scores.reindex([row.text for row in rows])
    if rows[0].polarity is not None:
        truth, polarity, tone = (
            np.array([row.polarity for row in rows]),
            found["polarity"].to_numpy(),
            found["tone"].to_numpy(),
        )
        if is_graded:
            yield "tau", lambda at: tau(truth[at], polarity[at])
            return
        yield "rho", lambda at: rho(truth[at], polarity[at])
        yield "macro-F1", lambda at: macro_f1(truth[at], tone[at])
        if found["neutral"].notna().any():
            neutral = found["neutral"].fillna(1).to_numpy(float)
            chances = np.column_stack([(1 - neutral - polarity) / 2, neutral, (1 - neutral + polarity) / 2])
            yield "calibration error", lambda at: calibration_error(truth[at], chances[at])
    elif found["subjectivity"].notna().all():
        is_subjective, values = np.array([row.subjective for row in rows]), found["subjectivity"].to_numpy()
        yield "AUC", lambda at: auc(values[at][is_subjective[at]], values[at][~is_subjective[at]])
        yield "macro-F1", lambda at: macro_f1(is_subjective[at], values[at] >= 0.5)


def benchmark_table(sets: Mapping[str, Sequence[Labelled]], systems: Mapping[str, PathLike], seed: int) -> pd.DataFrame:
    scores = {name: read_frame(path).fillna({"text": ""}).set_index("text") for name, path in systems.items()}
    table = []
    for benchmark, rows in test_rows(sets).items():
        by_language = defaultdict(list)
        for row in rows:
            by_language[row.language].append(row)
        groups = {language: [each] for language, each in by_language.items()}
        if len(groups) > 1 and rows[0].polarity is not None:
            groups["mean"] = [each for language, each in by_language.items() if language not in NOT_AVERAGED]
        is_graded = len({row.polarity for row in rows}) > 10
        for language, parts in groups.items():
            for system, found in scores.items():
                measures = [dict(_measures(part, found, is_graded)) for part in parts]
                for measure in measures[0]:
                    figures = _mean_with_interval([each[measure] for each in measures], list(map(len, parts)), seed)
                    table.append((benchmark, language, system, sum(map(len, parts)), measure, *figures))
    return pd.DataFrame(table, columns=COLUMNS)


def _mean_with_interval(statistics: Sequence[Any], sizes: Sequence[int], seed: int) -> tuple[float, float, float]:
    starts = np.cumsum([0, *sizes])

    def mean(at: np.ndarray) -> float:
        parts = zip(statistics, starts, starts[1:], strict=False)
        return float(np.mean([statistic(at[(start <= at) & (at < end)] - start) for statistic, start, end in parts]))

    return mean(np.arange(starts[-1])), *bootstrap(mean, starts[-1], seed, (-1, 1))
