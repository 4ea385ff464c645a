"""What the two teachers learn from. They see text as it was written, with no masks."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from lexitone.resources.labelled_sets import Labelled, Mark
from lexitone.scoring.context.pieces import Placed
from lexitone.text.sentences import Extent, sentences
from lexitone.training.curriculum import Example, varied
from lexitone.training.lessons import is_held_out, tones_of

# How many of a source's rows a teacher sees, in English and outside it. The catalogue has this for each of its sets.
SHARES = {"real": (1.0, 1.0), "written": (1.0, 1.0), "translations": (0.0, 0.06)}
ENGLISH_SHARE = 0.4  # Of the English teacher's rows, for the multilingual one.
TARGET_TONES = {"-": (0.94, 0.05, 0.01), "=": (0.04, 0.92, 0.04), "+": (0.01, 0.05, 0.94)}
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
        for row in filter(_teaches, rows):
            share = english if row.language == "en" else other if teacher == "multilingual" else 0
            drawn += [(name, row)] * int(share + chance.random())
    return chance.sample(drawn, min(most, len(drawn)))


def _teaches(row: Labelled) -> bool:
    has_label = row.polarity is not None or row.subjective is not None or bool(row.marks)
    return has_label and not is_held_out(row)


def examples(rows: Iterable[tuple[str, Labelled]], placed: Callable[[str], Placed], seed: int) -> Iterator[Example]:
    chance = random.Random(seed)
    for source, row in rows:
        ids, places = placed(varied(row.text, chance))
        tones = row.votes or (None if row.polarity is None else tones_of(0.92 * row.polarity))
        opinion = row.opinion if row.subjective is None else 0.97 if row.subjective else 0.03
        example: Example = {"source": source, "ids": ids, "tones": tones, "subjectivity": opinion}
        kinds = [_kinds_at(place, [Mark(*mark) for mark in row.marks]) for place in places]
        example["target_tones"] = [next((TARGET_TONES[kind] for kind in each if kind != "!"), None) for each in kinds]
        if row.is_fully_marked:
            example["is_target"] = [tones is not None for tones in example["target_tones"]]
            example["is_loaded"] = ["!" in each for each in kinds]
        if ids:
            yield example


def _kinds_at(place: Extent, marks: Sequence[Mark]) -> list[str]:
    return [mark.kind for mark in marks if mark.start < place.end and place.start < mark.end]
