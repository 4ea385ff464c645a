"""How the estimate earns its keep: an ablation, a curve against corpus size, and how often its intervals hold."""

import hashlib
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from lexitone.evaluation.wee import agreement, mpqa_groups
from lexitone.subjectivity.estimate import (
    FIRST_HALF,
    LEVEL,
    SECOND_HALF,
    estimate,
    fit_strength,
    mention_factor,
    posterior,
)
from lexitone.subjectivity.evidence import SLICE_ENDS, Evidence
from lexitone.subjectivity.prior import RatePrior

USE_BANDS = ((0, 0), (1, 9), (10, 99), (100, 999), (1000, np.inf))


def is_design_word(word: str) -> bool:
    """The fixed half of all words on which designs were compared. The other half only reports."""
    return hashlib.sha256(word.encode()).digest()[0] % 2 == 0


class Judge:
    """Compares any score for the evidence's words with MPQA and SentiWordNet, over the thesis's vocabulary."""

    def __init__(
        self,
        vocabulary: pd.Series,
        evidence: Evidence,
        mpqa: Mapping[str, tuple[str, float]] | None,
        sentiwordnet: Mapping[str, float],
    ) -> None:
        self.rows = pd.Index(evidence.words).get_indexer(vocabulary)
        self.groups = mpqa_groups(vocabulary, mpqa).to_numpy() if mpqa else None
        self.sentiwordscores = vocabulary.map(sentiwordnet).to_numpy(float)
        design = vocabulary.map(is_design_word).to_numpy(bool)
        self.halves = {"all": design | True, "design half": design, "other half": ~design}

    def __call__(self, scores: np.ndarray, half: str = "all") -> dict[str, float]:
        chosen = self.halves[half]
        groups = None if self.groups is None else self.groups[chosen]
        return agreement(np.asarray(scores)[self.rows][chosen], groups, self.sentiwordscores[chosen])


def _ratio(evidence: Evidence, measure: str, over: str, slices: slice = slice(None)) -> np.ndarray:
    return evidence.of(measure, slices) / np.maximum(evidence.of(over, slices), 1e-9)


def ablation(evidence: Evidence, prior: RatePrior, strength: float, judge: Judge) -> pd.DataFrame:
    def shrunk(measure: str, over: str, expected: np.ndarray | None = None) -> np.ndarray:
        hits, uses = evidence.of(measure), evidence.of(over)
        if expected is not None:
            a, b = posterior(hits, uses, expected, strength)
        else:
            a, b = posterior(hits, uses, prior.rates(hits, uses), fit_strength(evidence, prior, measure, over))
        return np.asarray(a / (a + b))

    expected = prior.rates(evidence.of("opinion"), evidence.of("uses"))
    factor = mention_factor(evidence, prior)
    flat = np.full(len(expected), expected.mean())
    variants = {
        "the estimate": shrunk("opinion", "uses", expected) * factor,
        "without the mention discount": shrunk("opinion", "uses", expected),
        "without damping repeats": shrunk("plain_opinion", "total") * factor,
        "all quotations alike, no discount": shrunk("quoted", "total"),
        "without vectors": shrunk("opinion", "uses", flat),
        "the prior alone": expected * factor,
        "the plain ratio": _ratio(evidence, "quoted", "total"),
    }
    rows = [
        {"variant": name, "words": half, **judge(scores, half)}
        for name, scores in variants.items()
        for half in judge.halves
    ]
    return pd.DataFrame(rows)


def size_curve(evidence: Evidence, prior: RatePrior, strength: float, judge: Judge) -> pd.DataFrame:
    """The same vocabulary, scored from a growing share of the articles."""
    rows = []
    for count, share in enumerate(SLICE_ENDS, 1):
        slices = slice(0, count)
        scores = {
            "quote_score": _ratio(evidence, "quoted", "total", slices),
            "subjectivity": estimate(evidence, prior, strength, slices)["subjectivity"],
        }
        size = int(evidence.of("total", slices).sum())
        rows += [{"share": share, "corpus_words": size, "score": name, **judge(each)} for name, each in scores.items()]
    return pd.DataFrame(rows)


def interval_coverage(evidence: Evidence, prior: RatePrior, strength: float, seed: int) -> pd.DataFrame:
    """How often a word's count in held-out articles falls in the range that the other half predicts.

    Counts are whole numbers, so a range holds more often than its level. `exact` removes that slack by
    spreading each count over its share of the probability.
    """
    hits, uses = evidence.of("opinion", FIRST_HALF), evidence.of("uses", FIRST_HALF)
    a, b = posterior(hits, uses, prior.rates(hits, uses), strength)
    generator = np.random.default_rng(seed)
    trials = np.rint(evidence.of("uses", SECOND_HALF))
    observed = np.minimum(np.floor(evidence.of("opinion", SECOND_HALF) + generator.random(len(a))), trials)
    rows = []
    for low, high in USE_BANDS:
        band = np.flatnonzero((trials > 0) & (np.ceil(uses) >= low) & (np.ceil(uses) <= high))
        if not len(band):
            continue
        predicted = stats.betabinom(trials[band], a[band], b[band])
        below, mass = predicted.cdf(observed[band] - 1), predicted.pmf(observed[band])
        inside = np.minimum(below + mass, (1 + LEVEL) / 2) - np.maximum(below, (1 - LEVEL) / 2)
        exact = np.clip(inside / np.maximum(mass, 1e-300), 0, 1)
        label = f"{low} or more" if high == np.inf else f"{low} to {high}" if high else "none"
        rows.append((label, len(band), LEVEL, (inside > 0).mean(), exact.mean()))
    return pd.DataFrame(rows, columns=["uses_in_first_half", "words", "level", "held", "exact"])
