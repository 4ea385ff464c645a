"""The word model's subjectivity: a value for each word, whose mean over a text follows the context model's score."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special
from sklearn.linear_model import Ridge

from lexitone.learning.vectors import Vectors
from lexitone.scoring.word.unit_finder import UnitFinder
from lexitone.text.language import Language
from lexitone.text.words import normalise, segmenter

MIN_SENTENCES = 40
# What a sentence counts as where the context model cannot read it.
QUOTED, UNQUOTED = 0.8, 0.1
CERTAINTY = 0.97
RIDGE, WORD_RIDGE = 1.0, 0.15
PLAIN = -1.5
FULL_WORDS = 15  # A shorter sentence counts less.


def _averaging_matrix(texts: Sequence[Sequence[str]], words: Sequence[str]) -> sparse.csr_array:
    index = {word: column for column, word in enumerate(words)}
    rows = [[index[word] for word in text if word in index] for text in texts]
    sizes = np.array([len(row) for row in rows], np.int64)
    columns = np.fromiter((column for row in rows for column in row), np.int64)
    shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return sparse.csr_array((shares, columns, np.concatenate([[0], sizes.cumsum()])), (len(rows), len(words)))


def _scored_words(texts: Iterable[str], grammar: Mapping[str, Any], language: Language) -> list[list[str]]:
    """The words as the word model will cut them, without names and groups."""
    finder, segment = UnitFinder({}, grammar, language), segmenter(language.segmenter)
    readings = (finder.find(normalise(segment(text))).words for text in texts)
    return [[unit.text for unit in units if unit.role not in ("name", "group")] for units in readings]


def word_values(
    rated: pd.DataFrame,
    estimates: Mapping[str, float],
    describing: Collection[str],
    grammar: Mapping[str, Any],
    vectors: Vectors,
    language: Language,
) -> pd.DataFrame:
    """Each word's parts, and `value`: their sum, as log odds of opinion.

    `describing` holds the language's adjectives and adverbs, where they are known. Quotations are mostly in the first
    person, so pronouns and auxiliaries would pass for opinion. They get the value of a plain word.
    """
    words = sorted(estimates)
    root = np.sqrt([estimates[word] for word in words])
    root /= root.std() or 1
    if len(rated) < MIN_SENTENCES:
        return pd.DataFrame({"word": words, "lexicon": root, "value": root - root.mean()})
    means = _averaging_matrix(_scored_words(rated["text"], grammar, language), words)
    chances = (
        rated["subjectivity"].astype(float).fillna(rated["quoted"].map({True: QUOTED, False: UNQUOTED}).astype(float))
    )
    target = special.logit(chances.clip(1 - CERTAINTY, CERTAINTY).to_numpy())
    weight = np.minimum(np.diff(means.indptr) + 0.01, FULL_WORDS) / 10
    lexical = np.column_stack([root, root * [word in describing for word in words]])
    rows = vectors.unit_rows(words)
    general = Ridge(RIDGE).fit(features := np.column_stack([means @ lexical, means @ rows]), target, weight)
    own = Ridge(WORD_RIDGE, solver="lsqr", fit_intercept=False).fit(means, target - general.predict(features), weight)
    parts = {"lexicon": lexical @ general.coef_[:2], "vectors": rows @ general.coef_[2:], "words": own.coef_}
    value = sum(parts.values()) + general.intercept_
    value[pd.Index(words).isin(grammar["persons"])] = min(np.average(means @ value, weights=weight), PLAIN)
    return pd.DataFrame({"word": words, **parts, "value": value})
