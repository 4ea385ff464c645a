"""The one step from sentences to a text. Each of a text's scores is a mean of that score in its sentences."""

from collections.abc import Sequence
from math import fsum
from operator import attrgetter, mul
from statistics import fmean
from typing import NamedTuple

from lexitone.scoring.scores import UNREAD, CutOffs, Score

FLOOR = 1e-9  # So that sentences with no lean at all still have a mean.


class Pooling(NamedTuple):
    """A sentence that takes a side has more say in a text's polarity than one that does not."""

    power: float
    negative: float

    def weight(self, polarity: float) -> float:
        return float(FLOOR + abs(polarity) ** self.power * (self.negative if polarity < 0 else 1))


POOLING = Pooling(power=1.9, negative=2.0)  # `python -m benchmarks.whole_texts --learn` finds these.


def _weights(values: Sequence[float], name: str, pooling: Pooling = POOLING) -> list[float]:
    return list(map(pooling.weight, values)) if name == "polarity" else [1.0] * len(values)


def shares(scores: Sequence[Score], name: str) -> list[float]:
    """Each sentence's share in the text's polarity or subjectivity."""
    values = [getattr(score, name) for score in scores]
    weights = _weights([value for value in values if value is not None], name)
    total, remaining = sum(weights), iter(weights)
    return [0.0 if value is None else next(remaining) / total for value in values]


def pooled_value(scores: Sequence[Score], name: str, pooling: Pooling = POOLING) -> float | None:
    values = [value for value in map(attrgetter(name), scores) if value is not None]
    weights = _weights(values, name, pooling)
    return fsum(map(mul, values, weights)) / fsum(weights) if values else None


def pooled(scores: Sequence[Score], words: Sequence[int], cut_offs: CutOffs) -> Score:
    """`words` says how many each sentence has."""
    if len(scores) < 2:
        return scores[0] if scores else UNREAD
    coverage = sum([score.coverage * count for score, count in zip(scores, words, strict=True)]) / sum(words)
    score = cut_offs.score(pooled_value(scores, "subjectivity"), pooled_value(scores, "polarity"), coverage)
    if all(each.neutral_chance is None for each in scores):
        return score
    return score.with_neutral(fmean([each.neutral_chance or 0.0 for each in scores], shares(scores, "polarity")))
