"""What each word's quotations say about opinion, summed so that one article cannot dominate.

Editors work a source's opinion into their own sentence: she called it "a dreadful waste of money". Whole quoted
sentences and block quotations hold more of what is merely spoken or old, and a span of one or two words mostly
mentions a term. So spans count by their shape, which needs no knowledge of the language.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.corpus.tokens import Case, Tokens
from lexitone.io.files import PathLike
from lexitone.subjectivity.tallies import TallyWriter, merge_tallies
from lexitone.text.spans import Kind

FRAGMENT_WORDS, MENTION_WORDS = 5, 2
FRAGMENT_WEIGHT, OTHER_WEIGHT, MENTION_WEIGHT = 1.0, 0.05, 0.02
# n uses in one article count as n / (1 + (n - 1) * REPETITION), the design effect of a cluster sample.
REPETITION = 0.15
UNIT = 1024  # Fractions are stored as integers.
# Articles fall into slices by their seeded key. The running totals double, and the last half is the held-out one.
SLICE_ENDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
COUNTED = ("total", "quoted", "plain_opinion", "uses", "opinion", "mentions")
# The quoted sentences with the word that the context model read, and the sum of their subjectivities.
MEASURES = (*COUNTED, "read", "read_as_opinion")
COLUMNS = [f"{measure}_{index}" for measure in COUNTED for index in range(len(SLICE_ENDS))]


def span_weights(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """How much each span counts as opinion, and whether it is a mention."""
    length = np.diff(tokens.offsets)
    inline = tokens.kind == Kind.INLINE
    starts_lower = np.append(tokens.case, Case.JUNK)[tokens.offsets[:-1]] == Case.LOWER
    mention = inline & (length <= MENTION_WORDS)
    shapes = [mention, inline & starts_lower & (length >= FRAGMENT_WORDS), inline | (tokens.kind == Kind.BLOCK)]
    return np.select(shapes, [MENTION_WEIGHT, FRAGMENT_WEIGHT, OTHER_WEIGHT]), mention


class Uses(NamedTuple):
    """The words or expressions that count in a batch."""

    terms: pa.Array
    term: np.ndarray  # For each use, which term it is, and at which token.
    token: np.ndarray


def last_counted_case(capitalised_nouns: bool) -> Case:
    return Case.CAPITAL if capitalised_nouns else Case.INITIAL


def word_uses(tokens: Tokens, last_case: Case) -> Uses:
    counted = np.flatnonzero((tokens.case <= last_case) & tokens.per_token(tokens.kind != Kind.TITLE))
    return Uses(tokens.vocabulary, tokens.word[counted], counted)


def slices_of(keys: np.ndarray) -> np.ndarray:
    return np.searchsorted(SLICE_ENDS[:-1], keys / 2.0**64, side="right")


def weigh_shard(batches: Iterable[Tokens], find_uses: Callable[[Tokens], Uses], path: PathLike) -> None:
    with TallyWriter(path, COLUMNS) as writer:
        for tokens in batches:
            if len((uses := find_uses(tokens)).term):
                writer.add(uses.terms, _weigh_batch(tokens, uses))


def _weigh_batch(tokens: Tokens, uses: Uses) -> list[np.ndarray]:
    size = len(uses.terms)
    opinion, mention = span_weights(tokens)
    article = tokens.article.astype(np.int64)
    keys = np.zeros(article.max(initial=0) + 1, np.uint64)
    keys[article] = tokens.key
    span = tokens.per_token(np.arange(len(tokens.kind), dtype=np.int32))[uses.token]
    pairs, pair, total = np.unique(article[span] * size + uses.term, return_inverse=True, return_counts=True)
    # Whole numbers, so that the sums are exact.
    quoted, opinions, mentions = (
        np.bincount(pair, np.rint(weights * UNIT)[span], len(pairs)) for weights in (opinion > 0, opinion, mention)
    )
    damping = 1 / (1 + (total - 1) * REPETITION)
    cell = slices_of(keys)[pairs // size] * size + pairs % size
    measures = (total * UNIT, quoted, opinions, total * UNIT * damping, opinions * damping, mentions * damping)
    sums = (np.bincount(cell, np.rint(measure), len(SLICE_ENDS) * size) for measure in measures)
    return [column for summed in sums for column in summed.reshape(len(SLICE_ENDS), size)]


@dataclass
class Evidence:
    """`sums` has one row a measure, one column a slice of the articles, and one layer a word."""

    words: list[str]
    sums: np.ndarray
    ratings: np.ndarray  # How far the context model finds that each word carries opinion, or NaN.
    marks: np.ndarray  # Two rows: the unquoted uses that the model read, and the sum of how loaded they are.

    def of(self, measure: str, slices: slice = slice(None)) -> np.ndarray:
        return np.asarray(self.sums[MEASURES.index(measure), slices].sum(axis=0, dtype=np.float64))

    def only(self, chosen: np.ndarray) -> "Evidence":
        return Evidence(
            [self.words[at] for at in np.flatnonzero(chosen)],
            self.sums[:, :, chosen],
            self.ratings[chosen],
            self.marks[:, chosen],
        )

    def add_readings(self, ratings: Mapping[str, float], sentences: Iterable[tuple[list[str], int, float]]) -> None:
        """Each of the quoted `sentences` is its words, its slice and its subjectivity."""
        self.ratings = np.array([ratings.get(word, np.nan) for word in self.words])
        index = {word: at for at, word in enumerate(self.words)}
        for words, part, subjectivity in sentences:
            self.sums[len(COUNTED) :, part, [index[word] for word in words if word in index]] += [[1], [subjectivity]]

    def save(self, path: PathLike) -> None:
        with Path(path).open("wb") as file:
            np.savez(
                file,
                words=np.frombuffer("\n".join(self.words).encode(), np.uint8),
                sums=self.sums,
                ratings=self.ratings,
                marks=self.marks,
            )

    @classmethod
    def load(cls, path: PathLike) -> "Evidence":
        with np.load(path) as stored:
            return cls(
                stored["words"].tobytes().decode().split("\n")[: stored["sums"].shape[2]],
                stored["sums"],
                stored["ratings"],
                stored["marks"],
            )


def merge_evidence(paths: Sequence[PathLike], words: Collection[str]) -> Evidence:
    """The evidence for `words`, in alphabetical order. A word that was never seen has zeros."""
    ordered = sorted(words)
    wanted = pa.array(ordered, pa.string())
    sums = np.zeros((len(MEASURES) * len(SLICE_ENDS), len(ordered)), np.float32)
    for batch in merge_tallies(paths):
        at = pc.index_in(wanted, batch["word"]).fill_null(-1).to_numpy()
        for row, name in zip(sums, COLUMNS, strict=False):
            row[at >= 0] = batch[name].to_numpy()[at[at >= 0]] / UNIT
    return Evidence(
        ordered,
        sums.reshape(len(MEASURES), len(SLICE_ENDS), len(ordered)),
        np.full(len(ordered), np.nan),
        np.zeros((2, len(ordered))),
    )
