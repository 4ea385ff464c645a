"""Measure how subjective and how positive a word, phrase or text is."""

from functools import cache
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexitone.model.scorer import Model, Score

__all__ = ["load", "score"]


def load(folder: str | PathLike[str] | None = None, own_words: str | PathLike[str] | None = None) -> "Model":
    """The model in `folder`, or the shipped English one. Terms in the file `own_words` override the model's."""
    from lexitone.model.scorer import Model  # Every job imports this package, and few of them score.

    return Model(folder, own_words)


_shipped = cache(load)


def score(text: str) -> "Score":
    """`subjectivity` (0 to 1), `polarity` (-1 to 1) and `coverage`, from the shipped English model."""
    return _shipped().score(text)
