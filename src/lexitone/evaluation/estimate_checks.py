"""How the estimate earns its keep: an ablation, a curve against corpus size, and how often its intervals hold."""

import hashlib
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from lexitone.evaluation.wee import agreement, mpqa_groups
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.estimate import (
    LEVEL,
    fit_strength,
    halves,
    loadedness,
    mention_factor,
    own_opinion,
    posterior,
    rated_opinion,
    sample_weight,
    weight_variance,
    widened,
)
from lexitone.subjectivity.evidence import SLICE_ENDS, Evidence
from lexitone.subjectivity.rate_prior import MAX_WORDS, RatePrior

LABEL_FREE = "label-free: without the context model"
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


def judged_part(evidence: Evidence, vocabulary: pd.Series) -> Evidence:
    """The words that are judged, and those that the prior learns from. The rest cost time and change nothing."""
    chosen = pd.Index(evidence.words).isin(vocabulary)
    chosen[np.argsort(-evidence.of("uses"), kind="stable")[:MAX_WORDS]] = True
    return evidence.only(chosen)


def _shrunk(hits: np.ndarray, uses: np.ndarray, expected: np.ndarray, strength: float) -> np.ndarray:
    a, b = posterior(hits, uses, expected, strength)
    return np.asarray(a / (a + b))


def ablation(evidence: Evidence, prior: RatePrior, strength: float, judge: Judge) -> pd.DataFrame:
    def refitted(measure: str, over: str) -> np.ndarray:
        hits, uses = evidence.of(measure), evidence.of(over)
        return _shrunk(hits, uses, prior.rates(hits, uses), fit_strength(evidence, prior.rates, measure, over))

    hits, uses = evidence.of("opinion"), evidence.of("uses")
    expected = prior.rates(hits, uses)
    rate, share, own = (
        _shrunk(hits, uses, expected, strength),
        sample_weight(evidence, prior),
        own_opinion(evidence, prior, loadedness(evidence, prior)),
    )
    variants = {
        "the estimate": rate * share * own,
        LABEL_FREE: rate * mention_factor(evidence, prior),
        "without the sentences' ratings": rate * own,
        "without the marks of loaded words": rate * share * rated_opinion(evidence, prior),
        "without the words' ratings": rate * share,
        "the words' ratings alone": own,
        "without damping repeats": refitted("plain_opinion", "total") * share * own,
        "all quotations alike": refitted("quoted", "total") * share * own,
        "the rate without vectors": _shrunk(hits, uses, np.full(len(hits), expected.mean()), strength) * share * own,
        "the rate's prior alone": expected * share * own,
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
    rows, own = [], own_opinion(evidence, prior, loadedness(evidence, prior))
    for count, share in enumerate(SLICE_ENDS, 1):
        slices = slice(0, count)
        hits, uses = evidence.of("opinion", slices), evidence.of("uses", slices)
        rate = _shrunk(hits, uses, prior.rates(hits, uses), strength)
        scores = {
            "quote_score": _ratio(evidence, "quoted", "total", slices),
            "subjectivity": rate * sample_weight(evidence, prior, slices) * own,
        }
        size = int(evidence.of("total", slices).sum())
        rows += [{"share": share, "corpus_words": size, "score": name, **judge(each)} for name, each in scores.items()]
    return pd.DataFrame(rows)


def interval_coverage(evidence: Evidence, vectors: Vectors, seed: int, strength: float | None = None) -> pd.DataFrame:
    """How often a word's weighed count in held-out articles falls in the range that the other half predicts.

    The prior, its strength and the weight all come from the first half, as they do from the whole for the lexicon.
    Counts are whole numbers, so a range holds more often than its level. `exact` removes that slack by
    spreading each count over its share of the probability.
    """
    known, held_out = halves()
    evidence = evidence.only(evidence.of("uses") > 0)
    hits, uses = evidence.of("opinion", known), evidence.of("uses", known)
    prior = RatePrior(evidence.words, uses, vectors, seed)
    a, b = posterior(
        hits, uses, prior.rates(hits, uses), strength or fit_strength(evidence, prior.rates, count=known.stop)
    )
    # The held-out half has a weight of its own, which is as uncertain as the first half's.
    a, b = widened(a, b, 2 * weight_variance(evidence, prior, known.stop))
    size, mean = a + b, a / (a + b) * sample_weight(evidence, prior, known) / sample_weight(evidence, prior, held_out)
    a, b = size * np.minimum(mean, 0.999), size * (1 - np.minimum(mean, 0.999))
    generator = np.random.default_rng(seed)
    trials = np.rint(evidence.of("uses", held_out))
    observed = np.minimum(np.floor(evidence.of("opinion", held_out) + generator.random(len(a))), trials)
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
