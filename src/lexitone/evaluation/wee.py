"""The comparisons of Wee (2018), sections 4.1 to 4.3, beside the published values."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from lexitone.learning.stats import auc, rho, tau

SCORES = ("quote_score", "subjectivity")
PAIRS = ("S/W", "W/N", "S/N")
PUBLISHED: dict[str, dict[str, dict[str, float]]] = {
    "distribution": {
        "all": {"words": 86771},
        "above threshold": {"words": 44613, "mean": 0.12514, "median": 0.097192, "sd": 0.10188, "skew_z": 123.13},
        "in MPQA": {"words": 4639, "mean": 0.19538, "median": 0.15824, "sd": 0.12266, "skew_z": 31.935},
        "S": {"words": 3069, "mean": 0.22532, "median": 0.19212, "sd": 0.13238},
        "W": {"words": 1570, "mean": 0.13686, "median": 0.11466, "sd": 0.070929},
        "N": {"words": 39997, "mean": 0.11702, "median": 0.092409, "sd": 0.095918},
        "Quote Score": {"words": 34511, "mean": 0.13098, "median": 0.10077, "sd": 0.10031},
        "SentiWordScore": {"words": 34511, "mean": 0.14571, "median": 0.0, "sd": 0.22195},
    },
    "effect": {
        "S/W": {"d": 0.83306, "u3": 0.79759, "overlap": 0.67702, "cles": 0.72209},
        "W/N": {"d": 0.23518, "u3": 0.59296, "overlap": 0.90639, "cles": 0.56604},
        "S/N": {"d": 0.93694, "u3": 0.82561, "overlap": 0.63945, "cles": 0.74618},
        "SentiWordNet": {
            "tau": 0.24374,
            "rho": 0.32541,
            "d": 0.085472,
            "u3": 0.53406,
            "overlap": 0.96591,
            "cles": 0.5241,
        },
    },
}
PUBLISHED_OVERLAPS = {
    "Wikipedia": 44613,
    "MPQA": 5711,
    "SentiWordNet": 51871,
    "Wikipedia and MPQA": 4639,
    "Wikipedia and SentiWordNet": 34511,
    "Wikipedia and MPQA and SentiWordNet": 4569,  # 4,639 + 34,511 - (44,613 - 10,032)
}


def describe_groups(groups: Mapping[str, pd.Series]) -> pd.DataFrame:
    """The Quote Score's distribution in each group. The thesis's "skewness" is `skew_z`, the test's z statistic."""
    rows = []
    for name, values in groups.items():
        testable = len(values) >= 8 and values.nunique() > 1
        shape = {"skewness": stats.skew(values), "skew_z": stats.skewtest(values).statistic} if testable else {}
        ours = {"words": len(values), "mean": values.mean(), "median": values.median(), "sd": values.std(), **shape}
        rows.append({"group": name, "source": "ours", **ours})
        rows.append({"group": name, "source": "published", **PUBLISHED["distribution"][name]})
    return pd.DataFrame(rows, columns=["group", "source", "words", "mean", "median", "sd", "skewness", "skew_z"])


def effect_sizes(mean_a: float, sd_a: float, mean_b: float, sd_b: float) -> dict[str, float]:
    spread = math.sqrt((sd_a**2 + sd_b**2) / 2)
    d = (mean_a - mean_b) / spread if spread else math.nan
    normal = stats.norm.cdf
    return {"d": d, "u3": normal(d), "overlap": 2 * normal(-abs(d) / 2), "cles": normal(d / math.sqrt(2))}


def _effects(first: pd.Series, second: pd.Series) -> dict[str, float]:
    return effect_sizes(first.mean(), first.std(), second.mean(), second.std())


def mpqa_groups(words: pd.Series, mpqa: Mapping[str, tuple[str, float]]) -> pd.Series:
    """S for strongly subjective, W for weakly subjective, and N for not in MPQA."""
    return words.map(lambda word: mpqa[word][0][0].upper() if word in mpqa else "N")


def mpqa_effects(vocabulary: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    rows = []
    for pair in PAIRS:
        first, second = vocabulary[groups == pair[0]], vocabulary[groups == pair[-1]]
        for score in SCORES:
            measures = {**_effects(first[score], second[score]), "auc": auc(first[score], second[score])}
            rows.append({"pair": pair, "score": score, **measures})
        rows.append({"pair": pair, "score": "published", **PUBLISHED["effect"][pair]})
    return pd.DataFrame(rows)


def with_sentiwordscore(vocabulary: pd.DataFrame, sentiwordnet: Mapping[str, float]) -> pd.DataFrame:
    return vocabulary.assign(sentiwordscore=vocabulary["word"].map(sentiwordnet)).dropna(subset="sentiwordscore")


def sentiwordnet_agreement(shared: pd.DataFrame) -> pd.DataFrame:
    theirs = shared["sentiwordscore"]
    rows = [
        {"score": score, "words": len(shared), "tau": tau(shared[score], theirs), "rho": rho(shared[score], theirs)}
        | _effects(theirs, shared[score])
        for score in SCORES
    ]
    return pd.DataFrame([*rows, {"score": "published", "words": 34511, **PUBLISHED["effect"]["SentiWordNet"]}])


def overlaps(lexicons: Mapping[str, set[str]]) -> pd.DataFrame:
    rows = []
    for size in range(1, len(lexicons) + 1):
        for names in combinations(lexicons, size):
            label = " and ".join(names)
            rows.append(
                (label, len(set.intersection(*map(lexicons.__getitem__, names))), PUBLISHED_OVERLAPS.get(label))
            )
    return pd.DataFrame(rows, columns=["lexicons", "words", "published"]).astype({"published": "Int64"})


def agreement(scores: np.ndarray, groups: np.ndarray | None, sentiwordscores: np.ndarray) -> dict[str, float]:
    """The headline measures for one score. `sentiwordscores` is NaN for a word that SentiWordNet lacks."""
    rated = ~np.isnan(sentiwordscores)
    pairs = PAIRS if groups is not None else ()
    aucs = {f"auc_{pair}": auc(scores[groups == pair[0]], scores[groups == pair[-1]]) for pair in pairs}
    return {**aucs, "tau": tau(scores[rated], sentiwordscores[rated])}
