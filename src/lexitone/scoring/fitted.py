"""A model that `fit` has adapted to a user's labels: a linear layer on another model's features and on the words."""

import zlib
from collections.abc import Collection, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexitone.errors import LexitoneError
from lexitone.scoring.manifest import read_manifest, require_intact
from lexitone.scoring.scorer import CutOffs, Score, Scorer, Word, fitted_to
from lexitone.text.sentences import Extent
from lexitone.text.words import TOKEN

WEIGHTS = "weights.npz"
RANGES = {"polarity": (-1.0, 1.0), "subjectivity": (0.0, 1.0)}


def term_codes(text: str) -> list[int]:
    """The text's distinct words and pairs of words, as numbers. So the stored model holds none of the user's text."""
    words = TOKEN.findall(text.lower())
    return sorted({zlib.crc32(term.encode(errors="replace")) for term in (*words, *map(" ".join, pairwise(words)))})


class Layer(NamedTuple):
    bias: np.ndarray
    base: np.ndarray  # The weight of the base model's own score.
    features: np.ndarray
    codes: np.ndarray
    rarities: np.ndarray  # For each code, its inverse document frequency.
    terms: np.ndarray  # For each code, its weight.

    def apply(self, texts: Sequence[str], base_scores: np.ndarray, features: np.ndarray) -> np.ndarray:
        from_terms = np.zeros(len(texts))
        for row, text in enumerate(texts):
            codes = np.array(term_codes(text), np.int64)
            at = np.searchsorted(self.codes, codes[np.isin(codes, self.codes, assume_unique=True)])
            from_terms[row] = self.rarities[at] @ self.terms[at] / max(float(np.linalg.norm(self.rarities[at])), 1e-9)
        return self.bias + self.base * base_scores + (features * self.features).sum(axis=1) + from_terms


class FittedModel(Scorer):
    def __init__(self, folder: Path, base: Scorer) -> None:
        self.description, self.base = read_manifest(folder), base
        require_intact(folder, self.description["files"])
        if base.features_version != self.description["base"]["features"]:
            raise LexitoneError(f"{folder}: it was fitted on top of another model than the one at hand; fit it again")
        self.language, self.fitted_score = base.language, self.description["score"]
        self.folder = folder
        self.cut_offs = CutOffs(*self.description["cut_offs"])
        with np.load(folder / WEIGHTS) as stored:
            self.layer = Layer(**stored)

    def score_batch(self, texts: Sequence[str]) -> list[Score]:
        scores, features = self.base.scores_and_features(texts)
        own = np.array([getattr(score, self.fitted_score) or 0.0 for score in scores])
        values = np.clip(self.layer.apply(texts, own, features), *RANGES[self.fitted_score]).tolist()
        return [
            self.cut_offs.score(*score._replace(**{self.fitted_score: value})) if score.coverage else score
            for score, value in zip(scores, values, strict=True)
        ]

    def words(self, text: str) -> list[Word]:
        """The base model's parts, scaled to the fitted score."""
        words, name = self.base.words(text), "part" if self.fitted_score == "polarity" else "subjectivity_part"
        total = getattr(self.score(text), self.fitted_score) or 0.0
        for word, part in zip(words, fitted_to([getattr(word, name) for word in words], total), strict=True):
            setattr(word, name, part)
        return words

    def scores_and_features(self, texts: Sequence[str]) -> tuple[list[Score], np.ndarray]:
        raise LexitoneError("this model is fitted already; fit the one that it was made from, on all the labels")

    def score_targets(self, texts: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        return self.base.score_targets(texts, targets)

    def function_words(self) -> Collection[str]:
        return self.base.function_words()

    def require_readable(self, texts: Sequence[str]) -> None:
        self.base.require_readable(texts)
