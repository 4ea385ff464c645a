"""Learn the step from sentences to a text, from reviews with their stars."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from lexitone.scoring.pooling import Pooling, pooled_value
from lexitone.scoring.scores import SUBJECTIVE, Score

MAX_PREAMBLE = 20


def fit_pooling(reviews: Sequence[Sequence[Score]], stars: Sequence[float], seed: int = 0) -> Pooling:
    """The numbers that bring polarity nearest to the stars, with one as -1 and five as 1.

    Each review is given as its sentences' scores. These reviews seldom have a long preamble, and one would not change
    their stars. So each is also shown after some of the plain sentences of the others.
    """
    chance = random.Random(seed)
    plain = [
        each for row in reviews for each in row if each.tone == "neutral" and (each.subjectivity or 1) < SUBJECTIVE
    ]
    texts = [*reviews, *([*chance.choices(plain, k=chance.randint(1, MAX_PREAMBLE)), *row] for row in reviews)]

    def error(logarithms: np.ndarray) -> float:
        pooling = Pooling(*np.exp(logarithms).tolist())
        values = [pooled_value(text, "polarity", pooling) or 0.0 for text in texts]
        return float(np.square((np.array([*stars, *stars]) - 3) / 2 - values).mean())

    start = np.zeros(len(Pooling._fields))
    options = {"initial_simplex": np.vstack([start, start + 0.5 * np.eye(len(start))]), "xatol": 0.02}
    return Pooling(*np.exp(minimize(error, start, method="Nelder-Mead", options=options).x).tolist())
