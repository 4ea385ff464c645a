"""Turn every source of labels into one kind of lesson."""

import heapq
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexitone.learning.draws import chance_of
from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.scores import TONES
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.sentences import Extent, sentences
from lexitone.training.generated import Patterns
from lexitone.training.passages import Origin, Passage

Tones = Sequence[float]  # The chances of negative, neutral and positive.
TeacherLabels = Mapping[str, Sequence[float]]
# The teacher is slow to say "neutral", most of all of an encyclopedia's prose, and hedges even on plain cases.
NEUTRAL_BIAS, PROSE_NEUTRAL_BIAS, SHARPENING = 0.8, 1.3, 1.5
REVIEW_SENTENCES, REVIEW_SENTENCE_WORDS = 8000, range(3, 31)
HELD_OUT_SHARE = 0.08
JOINTS = {
    True: (" and ", ", and ", ", ", ". ", " - "),
    False: (", but ", " but ", ", though ", "; ", ", ", ". ", " and "),
}
MAX_CLAUSE_WORDS = 14


class Stretch(NamedTuple):
    place: Extent
    tones: Tones


class Lesson(NamedTuple):
    """Any label may be missing."""

    text: str
    tones: Tones | None = None
    subjectivity: float | None = None
    loaded: Sequence[Extent] | None = None
    stretches: Sequence[Stretch] = ()  # Parts of the text with a tone of their own.


def tones_of(polarity: float) -> Tones:
    return max(-polarity, 0), 1 - abs(polarity), max(polarity, 0)


def _softened(log_chances: Sequence[float], neutral_bias: float = NEUTRAL_BIAS) -> Tones:
    odds = np.exp(SHARPENING * np.add(log_chances, [0, neutral_bias, 0]))
    return list((odds / odds.sum()).tolist())


def is_held_out(row: Labelled) -> bool:
    """DynaSent's training split is not at hand, so a few of the rows that it does have serve for development."""
    return row.votes is not None and row.opinion is None and chance_of(row.text)[0] < 256 * HELD_OUT_SHARE


def review_sentences(rows: Iterable[Labelled]) -> list[str]:
    """The single sentences of texts that were rated as whole reviews."""
    reviews = (row.text for row in rows if row.subjective and row.polarity is not None)
    found = {each for text in reviews for each in sentences(text) if len(each.split()) in REVIEW_SENTENCE_WORDS}
    return heapq.nsmallest(REVIEW_SENTENCES, found, key=chance_of)


def needs_teacher(row: Labelled) -> bool:
    return row.polarity is None and row.loaded is None and row.language in ("", "en")


def labelled_lessons(rows: Iterable[Labelled], teacher: TeacherLabels) -> Iterator[Lesson]:
    for row in rows:
        if row.loaded is not None:
            words = row.text.split(" ")
            ends = np.cumsum([len(word) + 1 for word in words]).tolist()
            yield Lesson(row.text, loaded=[Extent(ends[at] - len(words[at]) - 1, ends[at] - 1) for at in row.loaded])
        elif not is_held_out(row):
            tones = row.votes or (None if row.polarity is None else tones_of(0.92 * row.polarity))
            if tones is None and row.text in teacher:
                tones = _softened(teacher[row.text])
            yield Lesson(row.text, tones, _subjectivity(row))


def _subjectivity(row: Labelled) -> float | None:
    if row.subjective is not None:
        return 0.97 if row.subjective else 0.03
    if row.votes:  # In a review, a sentence that raters call neutral mostly tells what happened.
        return 0.9 - 0.8 * row.votes[1]
    return 0.9 if row.is_emotional else None


def review_lessons(texts: Iterable[str], teacher: TeacherLabels) -> Iterator[Lesson]:
    for text in texts:
        tones = _softened(teacher[text])
        yield Lesson(text, tones, 0.95 - 0.8 * tones[1])


def passage_lessons(passages: Iterable[Passage], teacher: TeacherLabels) -> Iterator[Lesson]:
    """Wikipedia's own prose is objective whatever its topic. A quotation is an opinion as far as it takes a side."""
    for text, origin in passages:
        if not origin.is_quoted:
            yield Lesson(text, _softened(teacher[text], PROSE_NEUTRAL_BIAS), 0.05)
            continue
        tones = _softened(teacher[text])
        yield Lesson(text, tones, (0.97 - 0.35 * tones[1]) if origin == Origin.REVIEW else (0.9 - 0.6 * tones[1]))


def generated_lessons(patterns: Patterns, count: int) -> Iterator[Lesson]:
    return (Lesson(each.text, tones_of(each.polarity), each.subjectivity) for each in patterns.examples(count))


def term_lessons(model: WordModel, count: int, chance: random.Random) -> Iterator[Lesson]:
    """The word model's common words and entries, alone and under its modifiers. Polar ones are drawn most."""
    rated = {term: row.polarity for term, row in model.table.items() if row.polarity is not None and not row.usage}
    terms = [term for term in rated if term not in model.grammar["roles"]]
    modifiers = [term for term, role in model.grammar["roles"].items() if role in model.grammar["effects"]]
    for term in chance.choices(terms, [0.02 + rated[term] ** 2 for term in terms], k=count) if terms else ():
        text = f"{chance.choice(modifiers)} {term}" if modifiers and chance.random() < 0.25 else term
        polarity = model.score([text])[0].polarity or 0.0
        # Rated words reach about 0.7, where a sentence's polarity reaches 1, and faint ratings are mostly noise.
        yield Lesson(text, tones_of(float(np.sign(polarity) * np.clip(1.7 * (abs(polarity) - 0.1), 0, 0.97))))


def joined_lessons(parts: Sequence[Lesson], patterns: Patterns, count: int, chance: random.Random) -> Iterator[Lesson]:
    """Two clauses in one sentence. Each keeps its tone, which teaches the tone towards a single word."""
    short = [
        each for each in parts if each.tones and max(each.tones) > 0.7 and len(each.text.split()) <= MAX_CLAUSE_WORDS
    ]

    def clause() -> tuple[str, Tones]:
        if short and chance.random() < 0.6:
            lesson = chance.choice(short)
            return lesson.text.rstrip(".! "), lesson.tones or ()
        at = chance.choice((0, 0, 1, 2, 2))
        return patterns.clause(TONES[at]), tones_of(0.92 * (at - 1))

    for _ in range(count):
        (first, first_tones), (second, second_tones) = clause(), clause()
        is_plain = np.argmax(first_tones) == np.argmax(second_tones) or max(first_tones[1], second_tones[1]) > 0.5
        joint = chance.choice(JOINTS[bool(is_plain)])
        second = second if second[:2] in ("I ", "I'") or "." in joint else second[0].lower() + second[1:]
        text = f"{first}{joint}{second}"
        places = Extent(0, len(first)), Extent(len(text) - len(second), len(text))
        yield Lesson(text, stretches=list(map(Stretch, places, (first_tones, second_tones))))
