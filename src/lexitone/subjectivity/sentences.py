"""The sentence model: per-word values whose mean over a text says how subjective the text is."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lexitone.text.language import Language
from lexitone.text.quotes import QuoteScanner
from lexitone.text.spans import Kind, Paragraph
from lexitone.text.words import lower_words, sentences
from lexitone.vectors import Vectors

MIN_WORDS, MIN_SENTENCES = 5, 20
PROSE_SHARE = 0.2  # Unquoted sentences abound.
WHOLE_SENTENCE_WEIGHT = 0.3  # As in the estimate, a fragment worked into a sentence is the surer sign of opinion.
DEFAULT_SLOPE = 1.0


class Example(NamedTuple):
    words: list[str]
    quoted: bool
    weight: float


def examples(articles: Iterable[Sequence[Paragraph]], language: Language, seed: int) -> Iterator[Example]:
    scanner, chance = QuoteScanner(language), random.Random(seed)
    for paragraphs in articles:
        for kind, text in scanner.spans(paragraphs):
            quoted = kind in (Kind.INLINE, Kind.BLOCK)
            if quoted or (kind == Kind.PROSE and chance.random() < PROSE_SHARE):
                for sentence in sentences(text):
                    if len(words := lower_words(sentence, language)) >= MIN_WORDS:
                        yield Example(words, quoted, WHOLE_SENTENCE_WEIGHT if quoted and sentence[0].isupper() else 1)


def _averaging_matrix(texts: Sequence[Sequence[str]], words: Sequence[str]) -> sparse.csr_array:
    index = {word: column for column, word in enumerate(words)}
    rows = [[index[word] for word in text if word in index] for text in texts]
    sizes = np.array([len(row) for row in rows], np.int64)
    columns = np.fromiter((column for row in rows for column in row), np.int64)
    shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return sparse.csr_array((shares, columns, np.concatenate([[0], sizes.cumsum()])), (len(rows), len(words)))


def word_values(
    training: Sequence[Example], estimates: Mapping[str, float], polarity: Mapping[str, float], vectors: Vectors
) -> pd.DataFrame:
    """Each word's three parts, and `value`: their sum, as log odds of standing in a quotation."""
    words = sorted({*estimates, *(term for term in polarity if " " not in term)})
    means = _averaging_matrix([example.words for example in training], words)
    quoted = np.array([example.quoted for example in training], bool)
    weight = np.array([example.weight for example in training])
    learnable = min(quoted.sum(), (~quoted).sum()) >= MIN_SENTENCES

    rates = pd.Series(estimates, dtype=float)
    lexicon = np.sqrt(rates.reindex(words).fillna(rates.median()).to_numpy())
    parts = {"lexicon": lexicon, "feeling": lexicon * np.abs([polarity.get(word, 0.0) for word in words])}
    if learnable:
        rows = vectors.unit_rows(words)
        classifier = LogisticRegression(max_iter=300).fit(means @ rows, quoted, sample_weight=weight)
        parts["classifier"] = rows @ classifier.coef_[0]
    for name, part in parts.items():  # Each gets the same spread over sentences.
        spread = means @ part if learnable else part
        parts[name] = (part - spread.mean()) / (spread.std() or 1)
    total = np.sum(list(parts.values()), axis=0)
    slope, intercept = DEFAULT_SLOPE, 0.0
    if learnable:
        scale = LogisticRegression(class_weight="balanced").fit((means @ total)[:, None], quoted)
        slope, intercept = max(scale.coef_[0, 0], 0.1), scale.intercept_[0]
    return pd.DataFrame({"word": words, **parts, "value": slope * total + intercept})
