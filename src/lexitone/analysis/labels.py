"""Put a user's labels in order: numbers, stars, and the usual words for tone and for subjectivity."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexitone.errors import LexitoneError
from lexitone.io.cells import NO_VALUE, fold, number_of

_TRUTH = {"no": 0, "false": 0, "yes": 1, "true": 1}
WORDS = {
    "polarity": _TRUTH
    | dict.fromkeys(["very negative", "strongly negative", "extremely negative", "very bad", "very dissatisfied"], -2)
    | dict.fromkeys("negative neg bad dissatisfied unfavourable unfavorable negativ négatif negativo -".split(), -1)
    | dict.fromkeys(["somewhat negative", "slightly negative"], -0.5)
    | dict.fromkeys("neutral neu neut neutre neutro neutrale mixed".split(), 0)
    | dict.fromkeys(["somewhat positive", "slightly positive"], 0.5)
    | dict.fromkeys("positive pos good satisfied favourable favorable positiv positif positivo +".split(), 1)
    | dict.fromkeys(["very positive", "strongly positive", "extremely positive", "very good", "very satisfied"], 2),
    "subjectivity": _TRUTH
    | dict.fromkeys("objective obj fact factual neutral unbiased non-biased objektiv".split(), 0)
    | dict.fromkeys(["mildly subjective", "weakly subjective"], 0.5)
    | dict.fromkeys("subjective subj opinion opinionated biased subjektiv".split(), 1)
    | {"strongly subjective": 2},
}
STARS = re.compile(r"(\d+(?:[.,]\d+)?) ?(?:stars?|sterne?|étoiles?|★|\*|(?:/|of|out of) ?\d+(?: stars?)?)")
MAX_CLASSES = 7


class Labels(NamedTuple):
    values: np.ndarray  # Higher is more positive, or more subjective. NaN where a row has no label.
    score: str
    are_words: bool

    @property
    def levels(self) -> list[float]:
        return list(np.unique(self.values[~np.isnan(self.values)]).tolist())

    def on_scale(self) -> np.ndarray:
        """The labels on the score's own scale: -1 to 1 for polarity, and 0 to 1 for subjectivity."""
        low, high = self.levels[0], self.levels[-1]
        if self.score == "subjectivity":
            return (self.values - low) / (high - low)
        if (len(self.levels) > 2 and low < 0 < high) or self.are_words:  # Zero is neutral.
            return self.values / max(-low, high)
        return 2 * (self.values - low) / (high - low) - 1

    def classes(self) -> np.ndarray:
        """-1, 0 and 1 for tone, where a scale's middle fifth is neutral; or 0 and 1 for subjectivity."""
        scaled = self.on_scale()
        if self.score == "subjectivity":
            return np.where(np.isnan(scaled), np.nan, self.values > 0 if self.are_words else scaled >= 0.5)
        return np.sign(scaled) * (np.abs(scaled) > 0.2)


def _number(cell: object) -> float | None:
    text = fold(cell).replace("\ufe0f", "")
    if text and set(text) <= set("★☆⭐*"):
        return len(text) - text.count("☆")
    stars = STARS.fullmatch(text)
    return number_of(stars[1] if stars else cell)


def read_labels(cells: Sequence[object], score: str, order: Sequence[str] = ()) -> Labels:
    """`order` lists the labels from the lowest to the highest, for those whose order is not plain."""
    if score not in WORDS:
        raise LexitoneError(f"the score is polarity or subjectivity, not '{score}'")
    words = {fold(label): rank for rank, label in enumerate(order)} or WORDS[score]
    keys = [fold(cell) if order else fold(cell).replace("_", " ") for cell in cells]
    given = {key: cell for key, cell in zip(keys, cells, strict=True) if key in words or key not in (*NO_VALUE, "<na>")}
    numbers = {} if order else {key: value for key, cell in given.items() if (value := _number(cell)) is not None}
    values = numbers if len(numbers) == len(given) else words
    if not given.keys() <= values.keys():
        shown = ", ".join(sorted(given, key=lambda key: key in words or key in numbers)[:MAX_CLASSES])
        raise LexitoneError(
            f"the order of the labels is not plain ({shown}); list them from the least to the most "
            f"{'positive' if score == 'polarity' else 'subjective'} with --order"
        )
    are_words = values is WORDS[score] and not given.keys() & _TRUTH.keys()
    labels = Labels(np.array([values.get(key, np.nan) for key in keys], float), score, are_words)
    if len(labels.levels) < 2:
        raise LexitoneError("the labels must have at least two different values")
    return labels
