"""Score many texts at once, with the same kernels compiled."""

import string
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lexitone.kernels.chunks import ChunkIndex, byte_roles
from lexitone.kernels.marking import building_kernel, compiled
from lexitone.scoring.word.compose import Composer, Effect, compose
from lexitone.scoring.word.multiword import Entries, Phrases, with_phrases
from lexitone.scoring.word.names import find_names
from lexitone.scoring.word.storage import WordTable, to_unit_range
from lexitone.scoring.word.unit_arrays import RAW_UNIT, UNIT, RecordMaker, as_records, record_type
from lexitone.scoring.word.unit_finder import UnitFinder
from lexitone.scoring.word.units import make_name, tally
from lexitone.text.guess import foreignness

MARKS, STOPS = ";:()!?\n", ".,"
BYTE_ROLES = byte_roles(" " + string.punctuation.translate(str.maketrans("", "", f"{MARKS}{STOPS}'-")), MARKS, STOPS)


class Tallies(NamedTuple):
    """Each has a value for each text."""

    subjectivity: np.ndarray  # This and `polarity` are NaN where no word has one.
    polarity: np.ndarray
    known: np.ndarray
    counted: np.ndarray
    foreignness: np.ndarray  # A text whose value is 0 or less is not plainly in another language.


class BatchScorer:
    def __init__(self, finder: UnitFinder, composer: Composer, table: WordTable) -> None:
        self.maker, self.index = RecordMaker(finder.vocabulary, table), ChunkIndex(BYTE_ROLES)
        self.language = finder.vocabulary.language
        # For the chunks that have been met: where each one's units start, the units, and their foreignness.
        self.first_unit, self.units = np.zeros(1, np.int64), np.zeros(0, RAW_UNIT)
        self.foreignness = np.zeros((0, 2), np.int32)
        branches = np.array(list(finder.tree.branches.items()), np.int64).reshape(-1, 2)
        entries: list[Any] = [(np.array(each.at_node), as_records(each.units)) for each in finder.phrases]
        effects = as_records(composer.effects.values(), record_type(Effect))
        self.grammar = branches, Phrases(*map(Entries._make, entries)), effects, composer.before_contrast

    def tallies(self, sentences: Sequence[bytes]) -> Tallies:
        chunked = self.index.number(sentences, always_compiled=True)
        self._learn(chunked.first_new, chunked.new_chunks())
        firsts = self.first_unit.take(chunked.numbers)
        sizes = self.first_unit.take(chunked.numbers + 1) - firsts
        starts = np.concatenate([[0], sizes.cumsum()])
        units = np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1])
        result = Tallies(*np.zeros((len(Tallies._fields), len(sentences))))
        words, foreign = self.units.take(units).view(UNIT), self.foreignness.take(units, axis=0)
        compiled(_score_texts)(words, foreign, starts[chunked.offsets], self.grammar, result)
        return result

    def _learn(self, first: int, chunks: list[str]) -> None:
        terms, records, offsets = self.maker.of_chunks(chunks)
        start = self.first_unit[first]
        self.first_unit = _with_values(self.first_unit, first, start + offsets)
        self.units = _with_values(self.units, start, records.view(RAW_UNIT))
        self.foreignness = _with_values(self.foreignness, start, np.array(foreignness(terms, self.language.code)).T)


def _with_values(array: np.ndarray, start: int, values: np.ndarray) -> np.ndarray:
    """Write the values from `start` on. The array is replaced by one with room to spare, if need be."""
    if start + len(values) > len(array):
        array, old = np.empty((4 * (start + len(values)), *array.shape[1:]), array.dtype), array
        array[:start] = old[:start]
    array[start : start + len(values)] = values
    return array


@building_kernel
def _score_texts(all_words: Any, foreign: np.ndarray, offsets: np.ndarray, grammar: Any, result: Tallies) -> None:
    branch_pairs, phrases, effects, before_contrast = grammar
    branches = {branch_pairs[at, 0]: branch_pairs[at, 1] for at in range(len(branch_pairs))}
    no_parts: Any = np.zeros(0)
    for text in range(len(offsets) - 1):
        words = all_words[offsets[text] : offsets[text + 1]]
        for at in find_names(words):
            make_name(words[at])
        for_polarity, for_subjectivity = with_phrases(words, branches, phrases)
        result.counted[text], result.known[text], rated, log_odds = tally(for_subjectivity, for_polarity)
        result.subjectivity[text] = to_unit_range(log_odds / rated) if rated else np.nan
        result.polarity[text] = compose(for_polarity, effects, before_contrast, no_parts)
        by_script = by_words = 0
        for at in range(offsets[text], offsets[text + 1]):
            by_script, by_words = by_script + foreign[at, 0], by_words + foreign[at, 1]
        result.foreignness[text] = max(by_script, by_words)
