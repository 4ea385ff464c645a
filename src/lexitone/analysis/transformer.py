"""The scores as features in a scikit-learn pipeline."""

from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from lexitone.scoring.loading import load_model
from lexitone.scoring.scorer import Scorer

FEATURES = ("subjectivity", "polarity", "coverage")
_load = lru_cache(4)(load_model)


class Transformer(TransformerMixin, BaseEstimator):
    """Turns one column of texts into `subjectivity`, `polarity` and `coverage`. It learns nothing from the data.

    A text that cannot be scored gets `missing` for both scores, so that the next step need not handle NaN. The
    transformer holds only its arguments, which lets it be cloned and sent to other processes.
    """

    def __init__(
        self, model: str | None = None, own_words: Any = None, fast: bool = False, missing: float = 0.0
    ) -> None:
        self.model, self.own_words, self.fast, self.missing = model, own_words, fast, missing

    def _scorer(self) -> Scorer:
        load = _load if self.model is None and self.own_words is None else load_model  # A user's files may change.
        return load(self.model, self.own_words, self.fast)

    def fit(self, X: Any, y: Any = None) -> Self:
        _one_column(X)
        return self

    def transform(self, X: Any) -> np.ndarray:
        scores = np.array(self._scorer().score_many(_one_column(X)), float).reshape(-1, len(FEATURES))
        return np.where(np.isnan(scores), self.missing, scores)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(FEATURES, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string, tags.input_tags.two_d_array, tags.input_tags.allow_nan = True, False, True
        return tags


def _one_column(texts: Any) -> Any:
    if isinstance(texts, str | bytes):
        raise ValueError("expected a collection of texts, and not one text")
    column = np.array(texts if hasattr(texts, "__len__") or hasattr(texts, "__array__") else list(texts), object)
    if column.ndim > 2 or (column.ndim == 2 and column.shape[1] != 1):
        raise ValueError(f"expected one column of texts, and got the shape {column.shape}")
    return column.ravel()
