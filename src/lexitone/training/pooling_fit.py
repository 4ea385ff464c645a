"""Learn the step from sentences to a text, from reviews with their stars."""

import random
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.optimize import minimize

from lexitone.scoring.pooling import Pooling, pooled_value
from lexitone.scoring.scores import SUBJECTIVE, Score

MAX_PREAMBLE = 20
# Of the reviews with one or two stars, this share is to come out negative. Ranking alone does not see to that.
LEAST_NEGATIVE = 0.73


def fit_pooling(
    reviews: Sequence[Sequence[Score]], stars: Sequence[float], cut_off: float | None = None, seed: int = 0
) -> Pooling:
    """The numbers under which polarity follows the stars best. Each review is given as its sentences' scores.

    These reviews seldom have a long preamble, and one would not change their stars. So each is also shown after some of
    the plain sentences of the others. A polarity below the `cut_off` is negative.
    """
    chance = random.Random(seed)
    plain = [
        each for row in reviews for each in row if each.tone == "neutral" and (each.subjectivity or 1) < SUBJECTIVE
    ]
    texts = [*reviews, *([*chance.choices(plain, k=chance.randint(1, MAX_PREAMBLE)), *row] for row in reviews)]

    def error(logarithms: np.ndarray) -> float:
        pooling = Pooling(*np.exp(logarithms).tolist())
        values = [pooled_value(text, "polarity", pooling) or 0.0 for text in texts]
        correlation = float(np.corrcoef(values, [*stars, *stars])[0, 1])
        if cut_off is None:
            return -correlation
        negative = fmean(value < cut_off for value, each in zip(values, stars, strict=False) if each <= 2)
        return max(LEAST_NEGATIVE - negative, 0) - correlation

    start = np.zeros(len(Pooling._fields))
    options = {"initial_simplex": np.vstack([start, start + 0.5 * np.eye(len(start))]), "xatol": 0.02}
    return Pooling(*np.exp(minimize(error, start, method="Nelder-Mead", options=options).x).tolist())
