"""The subjectivity estimate: a word's rate of use in quotations, times how far those uses are opinion."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special

from lexitone.subjectivity.evidence import SLICE_ENDS, Evidence
from lexitone.subjectivity.rate_prior import RatePrior

LEVEL = 0.95
# Words that are often mentioned as words (terms, glosses, foreign words) also get quoted without opinion.
MENTION_DISCOUNT = 0.1
STRENGTH_RANGE = (2.0, 2000.0)
DEFAULT_STRENGTH = 50.0
MIN_HELD_OUT_WORDS = 200
# A word's own rating, and what its vector predicts, are worth this many uses each.
RATING_USES, RATING_PRIOR_USES = 10, 20
LOADED_PRIOR_USES, LOADED_POWER = 2, 0.5
MIN_READ_USES = 2000


class Weight(NamedTuple):
    """What turns a rate of quotation into a rate of opinion."""

    value: np.ndarray
    relative_variance: float  # From the sample of articles.


def halves(count: int = len(SLICE_ENDS)) -> tuple[slice, slice]:
    """The two halves of the articles in the first `count` slices."""
    return slice(0, count - 1), slice(count - 1, count)


def posterior(hits: np.ndarray, uses: np.ndarray, prior: np.ndarray, strength: float) -> tuple[np.ndarray, np.ndarray]:
    """The two shapes of a beta distribution. The prior is worth `strength` uses."""
    return hits + strength * prior, np.maximum(uses - hits, 0) + strength * (1 - prior)


def fit_strength(
    evidence: Evidence,
    expect: Callable[[np.ndarray, np.ndarray], np.ndarray],
    measure: str = "opinion",
    over: str = "uses",
    count: int = len(SLICE_ENDS),
) -> float:
    """The strength under which one half of the articles best predicts the other. `expect` gives the prior."""
    (hits, uses), (later_hits, later_uses) = ((evidence.of(measure, h), evidence.of(over, h)) for h in halves(count))
    both = (uses > 0) & (later_uses > 0)
    if both.sum() < MIN_HELD_OUT_WORDS or not hits.any():
        return DEFAULT_STRENGTH
    expected = expect(hits, uses)[both]
    hits, uses, later_hits, later_uses = hits[both], uses[both], later_hits[both], later_uses[both]

    def loss(log_strength: float) -> float:
        a, b = posterior(hits, uses, expected, np.exp(log_strength))
        return -float((later_hits * np.log(a / (a + b)) + (later_uses - later_hits) * np.log(b / (a + b))).sum())

    return round(float(np.exp(optimize.minimize_scalar(loss, bounds=np.log(STRENGTH_RANGE), method="bounded").x)), 2)


def mention_factor(evidence: Evidence, prior: RatePrior, slices: slice = slice(None)) -> np.ndarray:
    mentioned = prior.rates(evidence.of("mentions", slices), evidence.of("uses", slices), linear=True)
    return np.asarray((mentioned / np.median(mentioned[evidence.of("uses") > 0])) ** -MENTION_DISCOUNT)


def opinion_share(evidence: Evidence, prior: RatePrior, slices: slice = slice(None)) -> np.ndarray:
    """How many of the quoted sentences with a word, or with words like it, the context model reads as opinion."""
    return prior.rates(evidence.of("read_as_opinion", slices), evidence.of("read", slices), linear=True)


def rated_opinion(evidence: Evidence, prior: RatePrior) -> np.ndarray:
    """How far the context model finds that a word alone carries opinion."""
    if np.isnan(evidence.ratings).all():
        return np.ones(len(evidence.words))
    uses = RATING_USES * ~np.isnan(evidence.ratings)
    hits = uses * np.nan_to_num(evidence.ratings)
    a, b = posterior(hits, uses, prior.rates(hits, uses), RATING_PRIOR_USES)
    return np.asarray(a / (a + b))


def loadedness(evidence: Evidence, prior: RatePrior) -> np.ndarray:
    """How loaded the context model finds a word in the corpus's own voice. It is NaN if the model read none of that."""
    uses, hits = evidence.marks
    if not uses.any():
        return np.full(len(uses), np.nan)
    a, b = posterior(hits, uses, prior.rates(hits, uses), LOADED_PRIOR_USES)
    return np.asarray(a / (a + b))


def own_opinion(evidence: Evidence, prior: RatePrior, loaded: np.ndarray) -> np.ndarray:
    """A sentence's opinion is not owed to all its words: "I'm" is in many, and carries none."""
    return np.asarray(rated_opinion(evidence, prior) * np.nan_to_num(loaded, nan=1) ** LOADED_POWER)


def sample_weight(evidence: Evidence, prior: RatePrior, slices: slice = slice(None)) -> np.ndarray:
    """The part of the weight that depends on the articles. With little that the model can read, it is label-free."""
    is_read = evidence.of("read").sum() >= MIN_READ_USES
    return (opinion_share if is_read else mention_factor)(evidence, prior, slices)


def weight_variance(evidence: Evidence, prior: RatePrior, count: int = len(SLICE_ENDS)) -> float:
    first, second = (np.log(sample_weight(evidence, prior, half)) for half in halves(count))
    return float(np.square(first - second)[evidence.of("uses") > 0].mean() / 4)


def opinion_weight(evidence: Evidence, prior: RatePrior, loaded: np.ndarray) -> Weight:
    return Weight(
        sample_weight(evidence, prior) * own_opinion(evidence, prior, loaded), weight_variance(evidence, prior)
    )


def widened(a: np.ndarray, b: np.ndarray, relative_variance: float) -> tuple[np.ndarray, np.ndarray]:
    """The beta distribution with the same mean, and that much more variance."""
    size = b / a / (b / a / (a + b + 1) + relative_variance) - 1
    scale = np.maximum(size, 1) / (a + b)
    return a * scale, b * scale


def with_interval(a: np.ndarray, b: np.ndarray, weight: Weight) -> dict[str, np.ndarray]:
    mean = a / (a + b)
    a, b = widened(a, b, weight.relative_variance)
    low, high = (special.betaincinv(a, b, share) for share in ((1 - LEVEL) / 2, (1 + LEVEL) / 2))
    rates = {"subjectivity": mean, "low": np.minimum(low, mean), "high": np.maximum(high, mean)}
    return {name: np.minimum(rate * weight.value, 1) for name, rate in rates.items()}


def estimate(evidence: Evidence, prior: RatePrior, strength: float, weight: Weight) -> pd.DataFrame:
    """`subjectivity` with its interval, and its two factors, for every word of the evidence."""
    hits, uses = evidence.of("opinion"), evidence.of("uses")
    a, b = posterior(hits, uses, prior.rates(hits, uses), strength)
    return pd.DataFrame(
        {"word": evidence.words, **with_interval(a, b, weight), "rate": a / (a + b), "weight": weight.value}
    )
