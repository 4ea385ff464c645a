"""Put a user's labels in order: numbers, stars, and the usual words for tone and for subjectivity."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lexitone.errors import LexitoneError
from lexitone.io.cells import NO_VALUE, fold, heading_key, number_of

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
STARS = re.compile(r"(\d+(?:[.,]\d+)?) ?(?:stars?|sterne?|étoiles?|★|\*|(?:/|of|out of) ?(\d+)(?: stars?)?)")
STAR_HEADING = re.compile(r"\b(?:stars?|sterne|étoiles|estrellas|stelle)\b")
# What surveys write for "no answer".
MISSING_CODES = {-999, -99, -98, -97, -88, -77, -66, -9, -8, -7, -1, 8, 9, 66, 77, 88, 97, 98, 99, 998, 999, 9999}
MAX_CLASSES = 7
Scale = tuple[float, float]


class Labels(NamedTuple):
    values: np.ndarray  # Higher is more positive, or more subjective. NaN where a row has no label.
    score: str
    are_words: bool
    scale: Scale  # The lowest and the highest label that could have been given.

    @property
    def levels(self) -> list[float]:
        return list(np.unique(self.values[~np.isnan(self.values)]).tolist())

    def on_scale(self) -> np.ndarray:
        """The labels on the score's own scale: -1 to 1 for polarity, and 0 to 1 for subjectivity."""
        low, high = self.scale
        if self.score == "subjectivity":
            return (self.values - low) / (high - low)
        return 2 * (self.values - low) / (high - low) - 1

    def classes(self) -> np.ndarray:
        """-1, 0 and 1 for tone, where a scale's middle fifth is neutral; or 0 and 1 for subjectivity."""
        scaled = self.on_scale()
        if self.score == "subjectivity":
            return np.where(np.isnan(scaled), np.nan, self.values > 0 if self.are_words else scaled >= 0.5)
        return np.sign(scaled) * (np.abs(scaled) > 0.2)


def _number(cell: object) -> tuple[float | None, float | None]:
    """The value, and the top of its scale if the cell shows that."""
    text = fold(cell).replace("\ufe0f", "")
    if text and set(text) <= set("★☆⭐*"):
        return len(text) - text.count("☆"), len(text) if "☆" in text else max(len(text), 5)
    if stars := STARS.fullmatch(text):
        value = number_of(stars[1])
        return value, int(stars[2]) if stars[2] else 5 if (value or 0) <= 5 else 10
    return number_of(cell), None


def _require_no_code(levels: Sequence[float]) -> None:
    rest = [each for each in levels if each not in MISSING_CODES]
    codes = MISSING_CODES if all(float(each).is_integer() for each in levels) else MISSING_CODES - {-1}
    for code in codes.intersection(levels) if len(rest) > 1 else ():
        others = [each for each in levels if each != code and (each in rest or abs(each) < abs(code))]
        gap = max(code - others[-1], others[0] - code)
        if gap > max(0.7 * (others[-1] - others[0]), 2) or code < 0 < others[0]:
            raise LexitoneError(
                f"the label {code:g} lies far from the others, {others[0]:g} to {others[-1]:g}. If it stands for no "
                "answer, give the scale's ends with --scale LOW HIGH: labels outside them count as missing"
            )


def _usual_scale(levels: Sequence[float], score: str) -> Scale:
    """The first of the common scales that holds these numbers. A sample need not reach both its ends."""
    low, high = levels[0], levels[-1]
    if low < 0:
        return (-max(-low, high), max(-low, high)) if score == "polarity" else (low, high)
    if low < 1:
        return 0, next((top for top in (1, 2, 3, 4, 5, 6, 10, 100) if high <= top), high)
    if low == 1 and high in (2, 3, 4, 6, 9):
        return 1, high
    if high > 10:
        return 0, max(high, 100)
    return 1, 5 if high <= 5 else 7 if high <= 7 and low <= 4 else 10


def _numeric_scale(numbers: Collection[tuple[float, float | None]], score: str, heading: str) -> Scale:
    levels, tops = sorted({value for value, _ in numbers}), sorted({top for _, top in numbers if top})
    _require_no_code(levels)
    if len(tops) > 1 or (tops and levels[-1] > tops[0]):
        raise LexitoneError(f"the labels are not all on one scale: some are out of {tops[0]:g}, and some go higher")
    if tops or (STAR_HEADING.search(heading_key(heading)) and 0 <= levels[0] <= levels[-1] <= 5):
        return min(levels[0], 1), tops[0] if tops else 5
    return _usual_scale(levels, score)


def likely_score(cells: Sequence[object]) -> str:
    """The one score that such labels can be for."""
    keys = {fold(cell) for cell in cells}.difference(NO_VALUE)
    fitting = [score for score, words in WORDS.items() if keys <= words.keys()]
    if not fitting and any(top or (value or 0) < 0 for value, top in map(_number, keys)):
        return "polarity"
    if len(fitting) != 1:
        raise LexitoneError("say which score the labels are for: --score polarity or --score subjectivity")
    return fitting[0]


def read_labels(
    cells: Sequence[object], score: str, order: Sequence[str] = (), scale: Scale | None = None, heading: str = ""
) -> Labels:
    """`order` lists words from the lowest to the highest. A number outside a given `scale` counts as missing."""
    if score not in WORDS:
        raise LexitoneError(f"the score is polarity or subjectivity, not '{score}'")
    words = {fold(label): rank for rank, label in enumerate(order)} or WORDS[score]
    keys = [fold(cell) if order else fold(cell).replace("_", " ") for cell in cells]
    if not order and "+" not in keys:
        keys = ["" if key == "-" else key for key in keys]
    given = {key: cell for key, cell in zip(keys, cells, strict=True) if key in words or key not in (*NO_VALUE, "<na>")}
    numbers = (
        {}
        if order
        else {key: (value, top) for key, cell in given.items() for value, top in [_number(cell)] if value is not None}
    )
    are_numbers = bool(numbers) and given.keys() <= {*numbers, *NO_VALUE}  # Among numbers, a dash is no label.
    values = {key: value for key, (value, _) in numbers.items()} if are_numbers else words
    if not (are_numbers or given.keys() <= values.keys()):
        shown = ", ".join(sorted(given, key=lambda key: key in words or key in numbers)[:MAX_CLASSES])
        raise LexitoneError(
            f"the order of the labels is not plain ({shown}); list them from the least to the most "
            f"{'positive' if score == 'polarity' else 'subjective'} with --order"
        )
    if scale and not (are_numbers and scale[0] < scale[1]):
        raise LexitoneError("--scale is for labels that are numbers, and gives the lowest first")
    found = np.array([values.get(key, np.nan) for key in keys], float)
    if scale:
        found[(found < scale[0]) | (found > scale[1])] = np.nan
    if len(np.unique(found[~np.isnan(found)])) < 2:
        raise LexitoneError("the labels must have at least two different values")
    are_words = values is WORDS[score] and not given.keys() & _TRUTH.keys()
    if are_numbers:
        scale = scale or _numeric_scale(numbers.values(), score, heading)
    else:
        top = len(order) - 1 if order else max(np.nanmax(np.abs(found)), 1)
        scale = (-top if are_words and score == "polarity" else 0, top)
    return Labels(found, score, are_words, (float(scale[0]), float(scale[1])))
