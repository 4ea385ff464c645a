"""What the two teachers learn from."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from lexitone.learning.draws import chance_of
from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.pieces import PieceVectors
from lexitone.text.sentences import sentences
from lexitone.training.encoded_examples import Example, example_of, varied

# How many of a source's rows a teacher sees, in English and outside it. The catalogue has this for each of its sets.
SHARES = {
    "real": (1.0, 1.0),
    "written": (1.0, 1.0),
    "written-kinds": (1.0, 1.0),
    "written-terms": (0.0, 0.0),
    "translations": (0.0, 0.06),
}
ENGLISH_SHARE = 0.4  # Of the English teacher's rows, for the multilingual one.
HELD_OUT_SHARE = 0.08
COPY_WORDS = 8


def open_texts(sets: Mapping[str, Sequence[Labelled]], paragraphs: Iterable[str]) -> Iterator[str]:
    """Every text that one of the project's labels may be for."""
    whole = [row.text for rows in sets.values() for row in rows]
    return chain(whole, chain.from_iterable(map(sentences, chain(whole, paragraphs))))


def translations(labelled: Iterable[Labelled], parallel: Iterable[Labelled]) -> Iterator[Labelled]:
    """A sentence's labels hold for its translations too. Its marks do not."""
    by_text, groups = {row.text: row for row in labelled}, defaultdict(list)
    for row in parallel:
        groups[row.original].append(row)
    for rows in groups.values():
        if known := next((by_text[row.text] for row in rows if row.text in by_text), None):
            unmarked = known._replace(marks=(), is_fully_marked=False)
            yield from (
                unmarked._replace(text=row.text, language=row.language) for row in rows if row.text != known.text
            )


def _runs(text: str) -> set[str]:
    """Each run of eight words, or the whole of a shorter text."""
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[at : at + COPY_WORDS]) for at in range(max(len(words) - COPY_WORDS, 0) + 1)} - {""}


def without_copies(sets: Mapping[str, Sequence[Labelled]], tests: Iterable[str]) -> dict[str, list[Labelled]]:
    """Leave out each row that shares a run of words with a benchmark."""
    taken = set(chain.from_iterable(map(_runs, tests)))
    return {name: [row for row in rows if taken.isdisjoint(_runs(row.text))] for name, rows in sets.items()}


def draw_rows(
    sets: Mapping[str, Sequence[Labelled]], shares: Mapping[str, Sequence[float]], teacher: str, most: int, seed: int
) -> list[tuple[str, Labelled]]:
    """Each row with the name of its source. A share above 1 repeats rows."""
    chance, drawn = random.Random(seed), []
    for name, rows in sets.items():
        english, other = shares[name]
        if teacher == "multilingual":
            english *= ENGLISH_SHARE
        for row in filter(teaches, rows):
            share = english if row.language == "en" else other if teacher == "multilingual" else 0
            drawn += [(name, row)] * int(share + chance.random())
    return chance.sample(drawn, min(most, len(drawn)))


def is_held_out(row: Labelled) -> bool:
    """DynaSent's training split is not at hand, so a few of the rows that it does have serve for development."""
    return row.votes is not None and row.opinion is None and chance_of(row.text)[0] < 256 * HELD_OUT_SHARE


def teaches(row: Labelled) -> bool:
    has_label = row.polarity is not None or row.subjective is not None or bool(row.marks)
    return has_label and not is_held_out(row)


def teacher_examples(rows: Iterable[tuple[str, Labelled]], pieces: PieceVectors, seed: int) -> Iterator[Example]:
    chance = random.Random(seed)
    found = (example_of(source, row, pieces.placed(varied(row.text, chance))) for source, row in rows)
    return (each for each in found if each.ids)
