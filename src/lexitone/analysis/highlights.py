"""A text cut into the pieces that a page marks: sentences, and the words in them."""

from collections.abc import Iterator
from typing import NamedTuple

from lexitone.scoring.scorer import Score, Scorer
from lexitone.text.sentences import sentence_extents

STRONG_PART, FAINT_PART, LOADED = 0.3, 0.15, 0.6


class Piece(NamedTuple):
    text: str
    marks: str = ""  # The page's classes.
    note: str = ""


class Sentence(NamedTuple):
    before: str  # The spaces and line ends since the sentence before.
    score: Score
    pieces: list[Piece]


def _pieces(written: str, scored: str, model: Scorer) -> Iterator[Piece]:
    position = 0
    for word in model.words(scored):
        marks = []
        if abs(word.part) >= FAINT_PART:
            marks += ["positive" if word.part > 0 else "negative", *["strong"] * (abs(word.part) >= STRONG_PART)]
        if word.loaded >= LOADED:
            marks.append("loaded")
        if marks and word.start >= position:
            note = f"polarity {word.part:+.2f}, subjectivity {word.subjectivity_part:+.2f}, loaded {word.loaded:.2f}"
            yield Piece(written[position : word.start])
            yield Piece(written[word.start : word.end], " ".join(marks), note)
            position = word.end
    yield Piece(written[position:])


def marked_sentences(written: str, scored: str, model: Scorer) -> Iterator[Sentence]:
    """`scored` is the text with any other voice blanked out."""
    places, position = list(sentence_extents(written, casual=True)), 0
    for (start, end), score in zip(places, model.score_many(scored[start:end] for start, end in places), strict=True):
        yield Sentence(written[position:start], score, list(_pieces(written[start:end], scored[start:end], model)))
        position = end
