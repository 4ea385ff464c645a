"""A text cut into the pieces that a page marks: sentences, and the words in them."""

from collections.abc import Iterator
from typing import NamedTuple

from lexitone.scoring.scorer import Row, Scorer
from lexitone.scoring.scores import UNREAD, Score

STRONG_PART, FAINT_PART, LOADED = 0.3, 0.15, 0.6


class Piece(NamedTuple):
    text: str
    marks: str = ""  # The page's classes.
    note: str = ""


class Sentence(NamedTuple):
    before: str  # The spaces and line ends since the sentence before.
    score: Score
    pieces: list[Piece]


def _pieces(text: str, sentence: Row) -> Iterator[Piece]:
    position = sentence.start
    for word in sentence.words:
        marks = []
        if abs(word.part) >= FAINT_PART:
            marks += ["positive" if word.part > 0 else "negative", *["strong"] * (abs(word.part) >= STRONG_PART)]
        if word.loaded >= LOADED:
            marks.append("loaded")
        if marks and word.start >= position:
            note = f"polarity {word.part:+.2f}, subjectivity {word.subjectivity_part:+.2f}, loaded {word.loaded:.2f}"
            yield Piece(text[position : word.start])
            yield Piece(text[word.start : word.end], " ".join(marks), note)
            position = word.end
    yield Piece(text[position : sentence.end])


def marked_sentences(text: str, model: Scorer, voice: str | None) -> Iterator[Sentence]:
    position = 0
    for sentence in model.results([text], voice, explain=True)[0].sentences:
        yield Sentence(text[position : sentence.start], sentence.score, list(_pieces(text, sentence)))
        position = sentence.end
    if not position:  # It has no words, and is still shown.
        yield Sentence("", UNREAD, [Piece(text)])
