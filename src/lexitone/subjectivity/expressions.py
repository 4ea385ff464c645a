"""Multi-word expressions. They are chosen in a sample and then counted everywhere, so memory stays bounded."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import Case, Tokens
from lexitone.subjectivity.context_ratings import opinion_ratings
from lexitone.subjectivity.estimate import LOADED_POWER, Weight, fit_strength, posterior, with_interval
from lexitone.subjectivity.evidence import Evidence, Uses
from lexitone.subjectivity.lexicon import ordered, percentiles
from lexitone.text.spans import Kind

# A run of words is packed into one integer, 16 bits a word. 0 is a word that no expression holds.
MAX_WORDS, WORD_BITS = 4, 16
VOCABULARY = 2**WORD_BITS - 1
MIN_USES, MAX_EXPRESSIONS, SEARCHED_WORDS = 5, 25_000, 50_000_000
MIN_ASSOCIATION = 2.5  # The log of how many times more often than by chance its two likeliest parts meet.
FUNCTION_WORDS = 45
INSIDE_LONGER = 0.9
# "The" and "environmental" lead on to a noun. A last word is followed by a function word, or nothing, this often.
MIN_CLOSING = 0.15
# The tokens have no commas, so "cruel, inhuman" is found in the text.
BREAK, MARKS, MAX_BROKEN = re.compile(r"[,;()\[\]/—–]"), '."“”„«»', 0.3


def _numbers(tokens: Tokens, words: pa.Array, last_case: Case) -> np.ndarray:
    """Each token's place among the words, from 1. Names and titles get 0."""
    places = pc.index_in(tokens.vocabulary, words).fill_null(-1).to_numpy() + 1
    is_counted = (tokens.case <= last_case) & tokens.per_token(tokens.kind != Kind.TITLE)
    return np.asarray(places[tokens.word] * is_counted, np.uint64)


def _runs(tokens: Tokens, numbers: np.ndarray, starts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For two words and up, where each run begins and its code. None crosses the end of a sentence or span."""
    continues = np.append((numbers > 0) & (tokens.starts_sentence == 0), np.zeros(MAX_WORDS, bool))
    continues[tokens.offsets] = False
    codes = numbers[starts]
    for step in range(1, MAX_WORDS):
        goes_on = continues[starts + step]
        starts = starts[goes_on]
        codes = codes[goes_on] << np.uint64(WORD_BITS) | numbers[starts + step]
        yield starts, codes


def _in_new_sentence(tokens: Tokens, numbers: np.ndarray, seen: set[int]) -> np.ndarray:
    """For each token, whether its sentence is met for the first time. One famous quotation makes no expression."""
    begins = np.append(tokens.starts_sentence > 0, True)
    begins[tokens.offsets] = True
    starts, sentence = np.flatnonzero(begins[:-1]), np.cumsum(begins[:-1]) - 1
    places = (np.arange(len(numbers)) - starts[sentence]).astype(np.uint64)
    hashes = np.add.reduceat(pd.util.hash_array(numbers | places << np.uint64(WORD_BITS)), starts)
    is_new = np.zeros(len(starts), bool)
    for at, each in enumerate(hashes.tolist()):
        is_new[at] = each not in seen
        seen.add(each)
    return np.asarray(is_new[sentence])


class _Tally(NamedTuple):
    """The runs of one length that are common enough, by sorted code."""

    codes: np.ndarray
    counts: np.ndarray

    def of(self, codes: np.ndarray) -> np.ndarray:
        return np.asarray(self.counts[np.searchsorted(self.codes, codes)], float)


def _tallies(
    batches: Iterable[Tokens], words: pa.Array, last_case: Case, share: float
) -> tuple[list[_Tally], np.ndarray]:
    """Also which words can end an expression."""
    closings, uses = np.zeros((2, VOCABULARY + 1))
    found = [[np.zeros(0, np.uint64)] for _ in range(MAX_WORDS)]
    seen: set[int] = set()
    for tokens in batches:
        numbers = _numbers(tokens, words, last_case) * tokens.per_token(tokens.key / 2.0**64 <= share)
        numbers *= _in_new_sentence(tokens, numbers, seen)
        found[0].append(numbers[numbers > 0])
        closes = np.append(((numbers > 0) & (numbers <= FUNCTION_WORDS)) | (tokens.starts_sentence > 0), True)[1:]
        closings += np.bincount(numbers[closes].astype(int), minlength=len(uses))
        uses += np.bincount(numbers.astype(int), minlength=len(uses))
        for gathered, (_, runs) in zip(found[1:], _runs(tokens, numbers, np.flatnonzero(numbers)), strict=True):
            gathered.append(runs)
    tallies = []
    while found:
        (codes := np.concatenate(found.pop(0))).sort()
        common = np.unique(codes[MIN_USES - 1 :][codes[MIN_USES - 1 :] == codes[: 1 - MIN_USES]])
        tallies.append(_Tally(common, np.searchsorted(codes, common, "right") - np.searchsorted(codes, common)))
    return tallies, closings >= MIN_CLOSING * uses


def _broken(articles: Iterable[Keyed], share: float, runs: Collection[tuple[str, ...]]) -> Counter[tuple[str, ...]]:
    """How often punctuation stands inside each run."""
    found: Counter[tuple[str, ...]] = Counter()
    joints = {pair for run in runs for pair in pairwise(run)}
    for text, _ in (each for key, paragraphs in articles if key / 2.0**64 <= share for each in paragraphs):
        for left, right in pairwise(BREAK.split(text.lower())):
            before = [word.strip(MARKS) for word in left.rsplit(None, MAX_WORDS)[1 - MAX_WORDS :]]
            after = [word.strip(MARKS) for word in right.split(None, MAX_WORDS)[: MAX_WORDS - 1]]
            if (*before[-1:], *after[:1]) in joints:
                across = (
                    (*before[start:], *after[: end + 1]) for start in range(len(before)) for end in range(len(after))
                )
                found.update(run for run in across if run in runs)
    return found


def find_expressions(
    batches: Iterable[Tokens], articles: Iterable[Keyed], words: pd.DataFrame, last_case: Case
) -> list[str]:
    """The runs of words that hold together most, with a preference for subjective words.

    `words` has each `word` with its `total` and `subjectivity`, the most frequent first.
    """
    share = SEARCHED_WORDS / max(words["total"].sum(), 1)
    words = words.drop_duplicates("word").head(VOCABULARY)
    spelt, subjectivity = ["", *words["word"]], np.append(0, words["subjectivity"].fillna(0))
    tallies, can_end = _tallies(batches, pa.array(spelt[1:], pa.string()), last_case, share)
    scores: Counter[tuple[int, ...]] = Counter()
    uses: dict[tuple[int, ...], int] = {}
    for size, (codes, counts) in enumerate(tallies[1:], 2):
        shifts = [np.uint64(WORD_BITS * at) for at in range(size)]
        runs = np.column_stack([codes >> shift & np.uint64(VOCABULARY) for shift in reversed(shifts)]).astype(int)
        parts = [
            (tallies[size - tail - 1].of(codes >> shift), tallies[tail - 1].of(codes % (np.uint64(1) << shift)))
            for tail, shift in enumerate(shifts[1:], 1)
        ]
        by_chance = np.array([head * tail for head, tail in parts]) / tallies[0].counts.sum()
        always_follows = counts >= INSIDE_LONGER * parts[0][0]
        if size > 2:  # A last word that nearly always follows is no weak joint, however common it is.
            by_chance[0] *= ~always_follows
        association = np.log(counts / by_chance.max(axis=0))
        is_content = runs > FUNCTION_WORDS
        ends_well = can_end[runs[:, -1]] & (is_content[:, -1] | always_follows)
        kept = (association >= MIN_ASSOCIATION) & is_content[:, 0] & (is_content.sum(axis=1) > 1) & ends_well
        score = association * counts**0.25 * np.sqrt(subjectivity[runs].max(axis=1))
        scores.update(dict(zip(map(tuple, runs[kept].tolist()), score[kept].tolist(), strict=True)))
        uses.update(zip(map(tuple, runs[kept].tolist()), counts[kept].tolist(), strict=True))
        # "Nothing short" hardly occurs without "of", so it is no expression by itself.
        for (head_uses, _), part in ((parts[0], runs[:, :-1]), (parts[-1][::-1], runs[:, 1:])):
            for run in part[kept & (counts >= INSIDE_LONGER * head_uses)].tolist():
                scores.pop(tuple(run), None)
    strongest = {
        tuple(spelt[number] for number in run): uses[run] for run, _ in scores.most_common(2 * MAX_EXPRESSIONS)
    }
    broken = _broken(articles, share, strongest)
    whole = (" ".join(run) for run, count in strongest.items() if broken[run] <= MAX_BROKEN * count)
    return sorted(islice(whole, MAX_EXPRESSIONS))


class ExpressionFinder:
    def __init__(self, expressions: Sequence[str], last_case: Case) -> None:
        self.last_case = last_case
        numbers = {word: at for at, word in enumerate(sorted({w for each in expressions for w in each.split()}), 1)}
        runs = [[numbers[word] for word in each.split()] for each in expressions]
        codes = [sum(number << WORD_BITS * at for at, number in enumerate(reversed(run))) for run in runs]
        self.words, self.expressions = pa.array(list(numbers), pa.string()), pa.array(expressions, pa.string())
        self.codes = pd.Index(np.array(codes, np.uint64))
        self.is_first = np.isin(np.arange(len(numbers) + 1), [run[0] for run in runs])

    def __call__(self, tokens: Tokens) -> Uses:
        numbers = _numbers(tokens, self.words, self.last_case)
        starts, codes = map(
            np.concatenate, zip(*_runs(tokens, numbers, np.flatnonzero(self.is_first[numbers])), strict=True)
        )
        at = self.codes.get_indexer(codes)
        return Uses(self.expressions, at[at >= 0], starts[at >= 0])


def expression_table(
    evidence: Evidence, words: pd.DataFrame, rated: pd.DataFrame, lexicon: pd.DataFrame, variance: float
) -> pd.DataFrame:
    """Each expression as the lexicon has a word. Its prior is its words' mean rate, and it is as loaded as the most."""
    parts = pd.Series(evidence.words, dtype=object).str.split().explode()
    of_words = words.set_index("word").reindex(parts).set_axis(parts.index).groupby(level=0)
    prior = of_words["rate"].mean().fillna(words["rate"].median()).to_numpy()
    by_words = of_words["weight"].max().fillna(words["weight"].median()).to_numpy()
    loaded = of_words["loaded"].max().to_numpy()
    own = opinion_ratings(rated).reindex(evidence.words).to_numpy(float) * np.nan_to_num(loaded, nan=1) ** LOADED_POWER
    weight = Weight(np.where(np.isnan(own), by_words, np.sqrt(own * by_words)), variance)
    a, b = posterior(evidence.of("opinion"), evidence.of("uses"), prior, fit_strength(evidence, lambda *_: prior))
    quoted, total = (np.rint(evidence.of(measure)).astype(int) for measure in ("quoted", "total"))
    counts = {
        "word": pd.Series(evidence.words, dtype=object),  # A small corpus may have none.
        "quoted": quoted,
        "total": total,
        "quote_score": quoted / np.maximum(total, 1),
    }
    table = pd.DataFrame(counts | with_interval(a, b, weight))
    table = table.assign(percentile=percentiles(table["subjectivity"], lexicon["subjectivity"]), loaded=loaded)
    return ordered(table.merge(rated[["word", "polarity"]], "left", "word"))
