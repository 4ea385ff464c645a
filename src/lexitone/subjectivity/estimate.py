"""The subjectivity estimate: a word's rate of use in opinion, shrunk towards what its vector predicts."""

import numpy as np
import pandas as pd
from scipy import optimize, special

from lexitone.subjectivity.evidence import Evidence
from lexitone.subjectivity.prior import RatePrior

FIRST_HALF, SECOND_HALF = slice(0, 4), slice(4, 5)
LEVEL = 0.95
# Words that are often mentioned as words (terms, glosses, foreign words) also get quoted without opinion.
MENTION_DISCOUNT = 0.1
STRENGTH_RANGE = (2.0, 2000.0)
DEFAULT_STRENGTH = 50.0
MIN_HELD_OUT_WORDS = 200


def posterior(hits: np.ndarray, uses: np.ndarray, prior: np.ndarray, strength: float) -> tuple[np.ndarray, np.ndarray]:
    """The two shapes of a beta distribution. The prior is worth `strength` uses."""
    return hits + strength * prior, np.maximum(uses - hits, 0) + strength * (1 - prior)


def fit_strength(evidence: Evidence, prior: RatePrior, measure: str = "opinion", over: str = "uses") -> float:
    """The strength under which one half of the articles best predicts the other."""
    hits, uses = evidence.of(measure, FIRST_HALF), evidence.of(over, FIRST_HALF)
    later_hits, later_uses = evidence.of(measure, SECOND_HALF), evidence.of(over, SECOND_HALF)
    both = (uses > 0) & (later_uses > 0)
    if both.sum() < MIN_HELD_OUT_WORDS or not hits.any():
        return DEFAULT_STRENGTH
    expected = prior.rates(hits, uses)[both]
    hits, uses, later_hits, later_uses = hits[both], uses[both], later_hits[both], later_uses[both]

    def loss(log_strength: float) -> float:
        a, b = posterior(hits, uses, expected, np.exp(log_strength))
        return -float((later_hits * np.log(a / (a + b)) + (later_uses - later_hits) * np.log(b / (a + b))).sum())

    return round(float(np.exp(optimize.minimize_scalar(loss, bounds=np.log(STRENGTH_RANGE), method="bounded").x)), 2)


def mention_factor(evidence: Evidence, prior: RatePrior, slices: slice = slice(None)) -> np.ndarray:
    mentioned = prior.rates(evidence.of("mentions", slices), evidence.of("uses", slices), linear=True)
    return np.asarray((mentioned / np.median(mentioned)) ** -MENTION_DISCOUNT)


def estimate(evidence: Evidence, prior: RatePrior, strength: float, slices: slice = slice(None)) -> pd.DataFrame:
    """`subjectivity` with its interval, for every word of the evidence."""
    hits, uses = evidence.of("opinion", slices), evidence.of("uses", slices)
    a, b = posterior(hits, uses, prior.rates(hits, uses), strength)
    factor = mention_factor(evidence, prior, slices)
    low, high = (special.betaincinv(a, b, share) for share in ((1 - LEVEL) / 2, (1 + LEVEL) / 2))
    mean = a / (a + b)
    columns = {"subjectivity": mean, "low": np.minimum(low, mean), "high": np.maximum(high, mean)}
    return pd.DataFrame(
        {"word": evidence.words} | {name: np.minimum(rate * factor, 1) for name, rate in columns.items()}
    )
