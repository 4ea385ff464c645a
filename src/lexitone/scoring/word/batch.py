"""Score many texts at once, with the same kernels compiled."""

import string
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lexitone.scoring.word.compose import Composer, Effect, compose
from lexitone.scoring.word.names import find_names
from lexitone.scoring.word.phrases import Entries, Phrases, with_phrases
from lexitone.scoring.word.reading import Reader
from lexitone.scoring.word.records import UNIT, RecordMaker, as_records, record_type
from lexitone.scoring.word.storage import WordTable, to_unit_range
from lexitone.scoring.word.units import make_name, tally
from lexitone.text.chunks import END_OF_CHUNK, ChunkIndex, byte_roles
from lexitone.text.guess import foreignness
from lexitone.text.kernels import building_kernel, compiled

MARKS, STOPS = ";:()!?\n", ".,"
BYTE_ROLES = byte_roles(" " + string.punctuation.translate(str.maketrans("", "", f"{MARKS}{STOPS}'-")), MARKS, STOPS)


class _Chunks(NamedTuple):
    """What is known of the chunks that have been met. The arrays have room to spare."""

    first_unit: np.ndarray
    units: np.ndarray
    foreignness: np.ndarray  # Of each unit.


class Tallies(NamedTuple):
    """Each has a value for each text."""

    subjectivity: np.ndarray  # This and `polarity` are NaN where no word has one.
    polarity: np.ndarray
    known: np.ndarray
    counted: np.ndarray
    foreignness: np.ndarray


class BatchScorer:
    def __init__(self, reader: Reader, composer: Composer, table: WordTable) -> None:
        self.maker, self.index = RecordMaker(reader.vocabulary, table), ChunkIndex(BYTE_ROLES)
        self.language = reader.vocabulary.language
        self.chunks = _Chunks(np.zeros(1, np.int64), np.zeros(0, UNIT), np.zeros(0, np.int64))
        self.branches = np.array(list(reader.tree.branches.items()), np.int64).reshape(-1, 2)
        self.phrases = Phrases(*(Entries(np.array(each.at_node), as_records(each.units)) for each in reader.phrases))  # type: ignore[arg-type]
        self.effects = as_records(composer.effects.values(), record_type(Effect))
        self.before_contrast = composer.before_contrast

    def tallies(self, cleaned: Sequence[bytes]) -> Tallies:
        chunked = self.index.number(cleaned, always_compiled=True)
        self._learn(
            chunked.first_new, chunked.new.decode(errors="surrogateescape").split(chr(0xDC00 + END_OF_CHUNK))[:-1]
        )
        result = Tallies(*np.zeros((len(Tallies._fields), len(cleaned))))
        grammar = self.branches, self.phrases, self.effects, self.before_contrast
        compiled(_score_texts)(chunked.numbers, chunked.offsets, self.chunks, grammar, result)
        return result

    def _learn(self, first: int, chunks: list[str]) -> None:
        terms, records, offsets = self.maker.of_chunks(chunks)
        start = self.chunks.first_unit[first]
        self.chunks = _Chunks(
            _with_values(self.chunks.first_unit, first, start + offsets),
            _with_values(self.chunks.units, start, records),
            _with_values(self.chunks.foreignness, start, np.array(foreignness(terms, self.language.code), np.int64)),
        )


def _with_values(array: np.ndarray, start: int, values: np.ndarray) -> np.ndarray:
    """Write the values from `start` on. The array is replaced by a larger one if need be."""
    if start + len(values) > len(array):
        array, old = np.empty(4 * (start + len(values)), array.dtype), array
        array[:start].view(np.uint8)[:] = old[:start].view(np.uint8)
    array[start : start + len(values)].view(np.uint8)[:] = values.view(np.uint8)  # NumPy copies records field by field.
    return array


@building_kernel
def _score_texts(numbers: np.ndarray, offsets: np.ndarray, chunks: _Chunks, grammar: Any, result: Tallies) -> None:
    branch_pairs, phrases, effects, before_contrast = grammar
    branches = {branch_pairs[at, 0]: branch_pairs[at, 1] for at in range(len(branch_pairs))}
    no_parts: Any = np.zeros(0)
    for text in range(len(offsets) - 1):
        size = 0
        for chunk in numbers[offsets[text] : offsets[text + 1]]:
            size += chunks.first_unit[chunk + 1] - chunks.first_unit[chunk]
        words: Any = np.empty(size, chunks.units.dtype)
        size = 0
        for chunk in numbers[offsets[text] : offsets[text + 1]]:
            for unit in range(chunks.first_unit[chunk], chunks.first_unit[chunk + 1]):
                words[size] = chunks.units[unit]
                result.foreignness[text] += chunks.foreignness[unit]
                size += 1
        for at in find_names(words):
            make_name(words[at])
        for_polarity, for_subjectivity = with_phrases(words, branches, phrases)
        result.counted[text], result.known[text], rated, log_odds = tally(for_subjectivity, for_polarity)
        result.subjectivity[text] = to_unit_range(log_odds / rated) if rated else np.nan
        result.polarity[text] = compose(for_polarity, effects, before_contrast, no_parts)
