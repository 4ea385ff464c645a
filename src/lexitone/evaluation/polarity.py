"""Every polarity system on every benchmark, in one table."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from lexitone.evaluation.ersoy import CORRELATIONS, GRID_ERRORS
from lexitone.evaluation.resampled_tau import tau_interval
from lexitone.learning.stats import rho, tau

MEASURES = [f"{measure}_{part}" for part in ("all", "words", "phrases") for measure in ("tau", "rho")]
ERRORS = ["train_mse", "train_r2", "test_mse", "test_r2"]
LEFT_OUT_SYSTEM = "lexitone: test words left out of training"
Scores = Mapping[str, float]


def _note(benchmark: str, system: str) -> str:
    if system.startswith("silver-") and benchmark in ("semeval", "scl_nma", "development"):
        return "trained on these terms, with silver labels"
    if system == "lexitone" and benchmark in ("development", "scl_nma"):
        return "developed on these terms" if benchmark == "development" else "includes the development terms"
    return ""


def correlations(gold: Scores, predicted: Scores, seed: int) -> dict[str, float]:
    """Tau-b and rho, with bootstrap intervals for tau. A term that a system cannot score counts as neutral."""
    terms = sorted(gold)
    truth, guess = np.array([gold[term] for term in terms]), np.nan_to_num([predicted[term] for term in terms])
    is_phrase = np.array([" " in term for term in terms])
    row: dict[str, float] = {"terms": len(terms)}
    for part, chosen in (("all", is_phrase | True), ("words", ~is_phrase), ("phrases", is_phrase)):
        x, y = truth[chosen], guess[chosen]
        row[f"tau_{part}"], row[f"rho_{part}"] = tau(x, y), rho(x, y)
        if part == "phrases" and chosen.all():
            row["tau_phrases_low"], row["tau_phrases_high"] = row["tau_all_low"], row["tau_all_high"]
        elif part != "words":
            row[f"tau_{part}_low"], row[f"tau_{part}_high"] = tau_interval(x, y, seed)
    return row


def fair_systems(benchmark: str, predictions: pd.DataFrame, left_out: Mapping[str, str]) -> dict[str, Scores]:
    """The columns of `predictions` to judge on this benchmark. No system is judged on ratings that it has read.

    `left_out` names, for some benchmarks, the system that was built without their words.
    """
    systems = {name: scores.to_dict() for name, scores in predictions.items() if name not in left_out.values()}
    if benchmark == "vader_held_out":
        systems = {name: scores for name, scores in systems.items() if not name.startswith(("lexitone", "VADER"))}
    if benchmark in left_out:
        systems[LEFT_OUT_SYSTEM] = predictions[left_out[benchmark]].to_dict()
    return dict(sorted(systems.items(), key=lambda system: not system[0].startswith("lexitone")))


def benchmark_table(benchmark: str, gold: Scores, systems: Mapping[str, Scores], seed: int) -> pd.DataFrame:
    rows = [
        {"system": system, "source": "ours", **correlations(gold, scores, seed), "note": _note(benchmark, system)}
        for system, scores in systems.items()
    ]
    for system, figures in CORRELATIONS.get(benchmark, {}).items():
        rows.append({"system": system, "source": "published", **dict(zip(MEASURES, figures, strict=True))})
    table = pd.DataFrame(rows)
    table.insert(0, "benchmark", benchmark)
    return table


def ranking(phrases: Iterable[str], predictions: pd.DataFrame) -> pd.DataFrame:
    """The phrases, most positive first by our model, with every other system's score."""
    systems = [name for name in predictions if not name.startswith("lexitone:")]
    table = predictions.loc[sorted(phrases), systems].rename(columns={"lexitone": "polarity"}).round(4)
    table = table.sort_values("polarity", ascending=False, kind="stable").rename_axis("phrase").reset_index()
    table.insert(0, "rank", range(1, len(table) + 1))
    return table


def grid_table(cells: Iterable[Mapping[str, str]], errors: Iterable[Mapping[str, float]]) -> pd.DataFrame:
    """Each cell has its `training`, `vectors` and `regressor`."""
    rows = []
    for cell, measured in zip(cells, errors, strict=True):
        published = zip(
            ERRORS, GRID_ERRORS.get((cell["training"], cell["vectors"], cell["regressor"]), ()), strict=False
        )
        rows.append({**cell, **measured, **{f"published_{name}": value for name, value in published}})
    return pd.DataFrame(rows)
