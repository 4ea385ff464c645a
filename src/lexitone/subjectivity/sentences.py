"""The sentence model: per-word values whose mean over a text says how subjective the text is."""

import random
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lexitone.learning.vectors import Vectors
from lexitone.text.language import Language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, Paragraph
from lexitone.text.tokens import span_finder
from lexitone.text.words import lower_words

MIN_WORDS, MIN_SENTENCES = 5, 20
PROSE_SHARE = 0.3  # Unquoted sentences abound.
WHOLE_SENTENCE_WEIGHT = 0.3  # As in the estimate, a fragment worked into a sentence is the surer sign of opinion.
DEFAULT_SLOPE = 1.0
VECTOR_FREEDOM, WORD_FREEDOM = 1.0, 30.0  # The inverse strength of each classifier's ridge.
BLEND = {"lexicon": 1.0, "vector classifier": 1.0, "word classifier": 0.5, "adjectives": 0.75}


class Example(NamedTuple):
    words: list[str]
    article: int
    quoted: bool
    weight: float


def examples(articles: Iterable[Sequence[Paragraph]], language: Language, method: str, seed: int) -> Iterator[Example]:
    find_spans, chance = span_finder(language, method), random.Random(seed)
    for article, paragraphs in enumerate(articles):
        for kind, text in find_spans(paragraphs):
            quoted = kind in (Kind.INLINE, Kind.BLOCK)
            if quoted or (kind == Kind.PROSE and chance.random() < PROSE_SHARE):
                for sentence in sentences(text):
                    if len(words := lower_words(sentence, language)) >= MIN_WORDS:
                        weight = WHOLE_SENTENCE_WEIGHT if quoted and sentence[0].isupper() else 1.0
                        yield Example(words, article, quoted, weight)


def _averaging_matrix(texts: Sequence[Sequence[str]], words: Sequence[str]) -> sparse.csr_array:
    index = {word: column for column, word in enumerate(words)}
    rows = [[index[word] for word in text if word in index] for text in texts]
    sizes = np.array([len(row) for row in rows], np.int64)
    columns = np.fromiter((column for row in rows for column in row), np.int64)
    shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return sparse.csr_array((shares, columns, np.concatenate([[0], sizes.cumsum()])), (len(rows), len(words)))


def _matched_weights(training: Sequence[Example]) -> np.ndarray:
    """An article's prose weighs as much as its quotations, so that a topic that draws quotations is no sign of one."""
    article, quoted, weight = map(np.array, zip(*(example[1:] for example in training), strict=True))
    quotations, prose = np.bincount(article, weight * quoted), np.bincount(article, weight * ~quoted)
    share = (quotations + 1) / (prose + prose.sum() / quotations.sum())
    return np.where(quoted, weight, weight * share[article])


def _coefficients(features: Any, quoted: np.ndarray, weight: np.ndarray, freedom: float) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # The last steps to full convergence change no ranking.
        return np.asarray(LogisticRegression(C=freedom, max_iter=200, tol=1e-6).fit(features, quoted, weight).coef_[0])


def word_values(
    training: Sequence[Example], estimates: Mapping[str, float], describing: Collection[str], vectors: Vectors
) -> pd.DataFrame:
    """Each word's parts, and `value`: their blend, as log odds of standing in a quotation.

    `describing` holds the language's adjectives and adverbs, where they are known.
    """
    words = sorted(estimates)
    means = _averaging_matrix([example.words for example in training], words)
    quoted = np.array([example.quoted for example in training], bool)
    learnable = min(quoted.sum(), (~quoted).sum()) >= MIN_SENTENCES

    rates = np.array([estimates[word] for word in words])
    parts = {"lexicon": np.sqrt(rates)}
    if describing:
        parts["adjectives"] = rates * [word in describing for word in words]
    if learnable:
        rows, weight = vectors.unit_rows(words), _matched_weights(training)
        parts["vector classifier"] = rows @ _coefficients(means @ rows, quoted, weight, VECTOR_FREEDOM)
        parts["word classifier"] = _coefficients(means, quoted, weight, WORD_FREEDOM)
    for name, part in parts.items():  # Each gets the same spread over sentences.
        spread = means @ part if learnable else part
        parts[name] = (part - spread.mean()) / (spread.std() or 1)
    total = np.sum([BLEND[name] * part for name, part in parts.items()], axis=0)
    slope, intercept = DEFAULT_SLOPE, 0.0
    if learnable:
        scale = LogisticRegression(class_weight="balanced").fit((means @ total)[:, None], quoted)
        slope, intercept = max(scale.coef_[0, 0], 0.1), scale.intercept_[0]
    return pd.DataFrame({"word": words, **parts, "value": slope * total + intercept})
