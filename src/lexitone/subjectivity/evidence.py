"""What each word's quotations say about opinion, summed so that one article cannot dominate.

Editors work a source's opinion into their own sentence: she called it "a dreadful waste of money". Whole quoted
sentences and block quotations hold more of what is merely spoken or old, and a span of one or two words mostly
mentions a term. So spans count by their shape, which needs no knowledge of the language.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.io.files import PathLike
from lexitone.subjectivity.tallies import TallyWriter, merge_tallies
from lexitone.text.spans import Kind
from lexitone.text.tokens import Case, Tokens

FRAGMENT_WORDS, MENTION_WORDS = 5, 2
FRAGMENT_WEIGHT, OTHER_WEIGHT, MENTION_WEIGHT = 1.0, 0.05, 0.02
# n uses in one article count as n / (1 + (n - 1) * REPETITION), the design effect of a cluster sample.
REPETITION = 0.15
UNIT = 1024  # Fractions are stored as integers.
# Articles fall into slices by their seeded key. The running totals double, and the last half is the held-out one.
SLICE_ENDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
MEASURES = ("total", "quoted", "plain_opinion", "uses", "opinion", "mentions")
COLUMNS = [f"{measure}_{index}" for measure in MEASURES for index in range(len(SLICE_ENDS))]


def span_weights(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """How much each span counts as opinion, and whether it is a mention."""
    length = np.diff(tokens.offsets)
    inline = tokens.kind == Kind.INLINE
    starts_lower = np.append(tokens.case, Case.JUNK)[tokens.offsets[:-1]] == Case.LOWER
    mention = inline & (length <= MENTION_WORDS)
    shapes = [mention, inline & starts_lower & (length >= FRAGMENT_WORDS), inline | (tokens.kind == Kind.BLOCK)]
    return np.select(shapes, [MENTION_WEIGHT, FRAGMENT_WEIGHT, OTHER_WEIGHT]), mention


def weigh_shard(batches: Iterable[Tokens], capitalised_nouns: bool, path: PathLike) -> None:
    with TallyWriter(path, COLUMNS) as writer:
        for tokens in batches:
            writer.add(tokens.vocabulary, _weigh_batch(tokens, Case.CAPITAL if capitalised_nouns else Case.INITIAL))


def _weigh_batch(tokens: Tokens, last_case: Case) -> list[np.ndarray]:
    size = len(tokens.vocabulary)
    opinion, mention = span_weights(tokens)
    article = tokens.article.astype(np.int64)
    keys = np.zeros(article.max(initial=0) + 1, np.uint64)
    keys[article] = tokens.key
    counted = (tokens.case <= last_case) & tokens.per_token(tokens.kind != Kind.TITLE)
    span = tokens.per_token(np.arange(len(tokens.kind), dtype=np.int32))[counted]
    pairs, pair, total = np.unique(article[span] * size + tokens.word[counted], return_inverse=True, return_counts=True)
    # Whole numbers, so that the sums are exact.
    quoted, opinions, mentions = (
        np.bincount(pair, np.rint(weights * UNIT)[span], len(pairs)) for weights in (opinion > 0, opinion, mention)
    )
    damping = 1 / (1 + (total - 1) * REPETITION)
    slices = np.searchsorted(SLICE_ENDS[:-1], keys / 2.0**64, side="right")
    cell = slices[pairs // size] * size + pairs % size
    measures = (total * UNIT, quoted, opinions, total * UNIT * damping, opinions * damping, mentions * damping)
    sums = (np.bincount(cell, np.rint(measure), len(SLICE_ENDS) * size) for measure in measures)
    return [column for summed in sums for column in summed.reshape(len(SLICE_ENDS), size)]


@dataclass
class Evidence:
    """`sums` has one row a measure, one column a slice of the articles, and one layer a word."""

    words: list[str]
    sums: np.ndarray

    def of(self, measure: str, slices: slice = slice(None)) -> np.ndarray:
        return np.asarray(self.sums[MEASURES.index(measure), slices].sum(axis=0, dtype=np.float64))

    def save(self, path: PathLike) -> None:
        with Path(path).open("wb") as file:
            np.savez(file, words=np.frombuffer("\n".join(self.words).encode(), np.uint8), sums=self.sums)

    @classmethod
    def load(cls, path: PathLike) -> "Evidence":
        with np.load(path) as stored:
            return cls(stored["words"].tobytes().decode().split("\n")[: stored["sums"].shape[2]], stored["sums"])


def merge_evidence(paths: Sequence[PathLike], words: Collection[str]) -> Evidence:
    """The evidence for `words`, in alphabetical order. A word that was never seen has zeros."""
    ordered = sorted(words)
    wanted = pa.array(ordered, pa.string())
    sums = np.zeros((len(COLUMNS), len(ordered)), np.float32)
    for batch in merge_tallies(paths):
        at = pc.index_in(wanted, batch["word"]).fill_null(-1).to_numpy()
        for row, name in zip(sums, COLUMNS, strict=True):
            row[at >= 0] = batch[name].to_numpy()[at[at >= 0]] / UNIT
    return Evidence(ordered, sums.reshape(len(MEASURES), len(SLICE_ENDS), len(ordered)))
