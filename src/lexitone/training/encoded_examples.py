"""A labelled text as the network gets it: cut into pieces, with labels for the whole and for each piece."""

import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexitone.io.files import PathLike, replacing
from lexitone.resources.labelled_sets import Labelled, Mark
from lexitone.scoring.context.encoder import LOADED, PIECE_OUTPUTS, SUBJECTIVITY, TARGET, TEXT_OUTPUTS, TONE
from lexitone.scoring.context.pieces import Placed

TARGET_TONES = {"-": (0.94, 0.05, 0.01), "=": (0.04, 0.92, 0.04), "+": (0.01, 0.05, 0.94)}
SURE = 0.92  # How far a label with no votes is believed.
SMALL_LETTERS, TITLE_CASE, TITLE_WORDS = 0.15, 0.12, 8


class Example(NamedTuple):
    """The labels are chances, in the columns of the network's outputs. A missing one is NaN."""

    source: str
    ids: Sequence[int]
    whole: np.ndarray
    pieces: np.ndarray  # A piece's three tones sum to how much the tone towards it counts.
    twin: Sequence[int] = ()  # The same text about someone else, or spelt otherwise, which must score the same.


def tones_of(polarity: float) -> Sequence[float]:
    return max(-polarity, 0), 1 - abs(polarity), max(polarity, 0)


def whole_labels(row: Labelled) -> np.ndarray:
    labels = np.full(TEXT_OUTPUTS, np.nan, np.float32)
    if row.polarity is not None:
        labels[TONE] = row.votes or tones_of(SURE * row.polarity)
    if row.subjective is not None:
        labels[SUBJECTIVITY] = 0.97 if row.subjective else 0.03
    elif row.opinion is not None:
        labels[SUBJECTIVITY] = row.opinion
    return labels


def piece_labels(row: Labelled, places: Sequence[tuple[int, int]]) -> np.ndarray:
    labels, marks = np.full((len(places), PIECE_OUTPUTS), np.nan, np.float32), [Mark(*mark) for mark in row.marks]
    if row.is_fully_marked:
        labels[:, TARGET] = 0
    if row.is_fully_marked or any(mark.kind == "!" for mark in marks):
        labels[:, LOADED] = 0
    for mark in marks:
        inside = [at for at, (start, end) in enumerate(places) if mark.start < end and start < mark.end]
        if mark.kind == "!":
            labels[inside, LOADED] = 1
        else:
            labels[inside, TONE] = TARGET_TONES[mark.kind]
            labels[inside, TARGET] = 1 if row.is_fully_marked else np.nan
    return labels


def example_of(source: str, row: Labelled, placed: Placed) -> Example:
    return Example(source, placed.ids, whole_labels(row), piece_labels(row, placed.places))


def varied(text: str, chance: random.Random, may_be_title: bool = False) -> str:
    """A capital or a full stop must not give away the source. No character moves, so the labels' places hold."""
    recased = text
    if chance.random() < SMALL_LETTERS:
        recased = text.lower()
    elif may_be_title and text.count(" ") < TITLE_WORDS and chance.random() < TITLE_CASE:
        recased = " ".join(word[:1].upper() + word[1:] for word in text.split(" "))
    elif chance.random() < 0.8:
        recased = text[:1].upper() + text[1:]
    text = recased if len(recased) == len(text) else text
    if text[-1:].isalnum() and " " in text:
        return f"{text}." if chance.random() < 0.6 else text
    return text.removesuffix(".") if chance.random() < 0.25 else text


def write_examples(examples: Iterable[Example], path: PathLike) -> None:
    sources, ids, whole, pieces, twins = zip(*examples, strict=True)
    names, numbers = np.unique(sources, return_inverse=True)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(
            file,
            names=names,
            sources=numbers,
            whole=whole,
            pieces=np.concatenate(pieces, dtype=np.float16),
            ids=np.concatenate(ids, dtype=np.int32),
            ends=np.cumsum(list(map(len, ids))),
            twins=np.array([piece for twin in twins for piece in twin], np.int32),
            twin_ends=np.cumsum(list(map(len, twins))),
        )


def read_examples(path: PathLike) -> list[Example]:
    with np.load(path) as stored:
        ids, twins = (_lists(stored[name], stored[ends]) for name, ends in (("ids", "ends"), ("twins", "twin_ends")))
        sources = map(stored["names"].tolist().__getitem__, stored["sources"])
        return list(map(Example, sources, ids, stored["whole"], np.split(stored["pieces"], stored["ends"]), twins))


def _lists(values: np.ndarray, ends: np.ndarray) -> list[list[int]]:
    listed = values.tolist()
    return [listed[start:end] for start, end in pairwise([0, *ends.tolist()])]
