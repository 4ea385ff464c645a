"""The examples that training passes over: drawn from each source by its share, varied, and cut into pieces."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.encoder import MAX_PIECES
from lexitone.scoring.context.pieces import WORD_START
from lexitone.scoring.masking.masks import Masker
from lexitone.scoring.reading.repair import Repairer
from lexitone.text.sentences import Extent
from lexitone.training.generated import Patterns
from lexitone.training.lessons import (
    Lesson,
    TeacherLabels,
    generated_lessons,
    joined_lessons,
    labelled_lessons,
    passage_lessons,
    review_lessons,
    review_sentences,
    term_lessons,
)
from lexitone.training.passages import Passage

# Each source's share of the stream. A labelled set's own share is in the catalogue.
SHARES = {"quotations": 9.0, "prose": 13.0, "review sentences": 4.0, "generated": 10.0, "terms": 7.0, "joined": 6.0}
OWN_FILE_SHARE = 8.0
MAX_PASSES = 8  # Over any one source, however small.
MADE_UP_LESSONS = 40_000
SMALL_LETTERS, TRANSLATED_TEXTS, TRANSLATED_WORDS = 0.15, 0.25, 0.6
Example = dict[str, Any]


def gather_lessons(
    sets: Mapping[str, Sequence[Labelled]],
    passages: Sequence[Passage],
    teacher: TeacherLabels,
    masker: Masker,
    size: int,
    seed: int,
) -> dict[str, list[Lesson]]:
    chance, made_up = random.Random(seed), min(size, MADE_UP_LESSONS)
    patterns = Patterns(chance)
    lessons = {name: list(labelled_lessons(rows, teacher)) for name, rows in sets.items()}
    lessons["quotations"] = list(passage_lessons((each for each in passages if each.origin.is_quoted), teacher))
    lessons["prose"] = list(passage_lessons((each for each in passages if not each.origin.is_quoted), teacher))
    lessons["review sentences"] = list(review_lessons(review_sentences(chain(*sets.values())), teacher))
    voted = [each for name, rows in sets.items() if rows and rows[0].votes for each in lessons[name]]
    lessons["joined"] = list(joined_lessons([*voted, *lessons["review sentences"]], patterns, made_up, chance))
    lessons["generated"] = list(generated_lessons(patterns, made_up))
    lessons["terms"] = list(term_lessons(masker.words, made_up, chance))
    return {name: each for name, each in lessons.items() if each}


def draw_stream(
    lessons: Mapping[str, Sequence[Lesson]],
    shares: Mapping[str, float],
    size: int,
    masker: Masker,
    translations: Mapping[int, Sequence[int]],
    seed: int,
) -> Iterator[Example]:
    chance, total = random.Random(seed), sum(shares[name] for name in lessons)
    for name, source in lessons.items():
        passes = chain.from_iterable(chance.sample(source, len(source)) for _ in range(MAX_PASSES))
        for lesson in islice(passes, round(size * shares[name] / total)):
            example = _example(lesson._replace(text=varied(lesson.text, chance)), masker)
            if not 0 < len(example["ids"]) <= MAX_PIECES:
                continue
            if chance.random() < TRANSLATED_TEXTS:
                example["ids"] = _partly_translated(example["ids"], translations, masker, chance)
            yield example | {"source": name}


def varied(text: str, chance: random.Random) -> str:
    """A capital or a full stop must not give away the source. No character moves, so the labels' places hold."""
    if chance.random() < SMALL_LETTERS:
        text = text.lower() if len(text.lower()) == len(text) else text
    elif chance.random() < 0.8 and len(text[:1].upper()) == 1:
        text = text[:1].upper() + text[1:]
    if text[-1:].isalnum() and " " in text:
        return f"{text}." if chance.random() < 0.6 else text
    return text.removesuffix(".") if chance.random() < 0.25 else text


def _example(lesson: Lesson, masker: Masker) -> Example:
    repaired = Repairer(masker.words.familiarity).repair(lesson.text)
    shown = masker.mask(repaired.text).text
    example: Example = {"tones": lesson.tones, "subjectivity": lesson.subjectivity}
    if lesson.loaded is None and not lesson.stretches:
        return example | {"ids": masker.pieces.ids(shown.text)}
    ids, places = masker.pieces.placed(shown.text)
    origins = [repaired.origin(*shown.origin(*place)) for place in places]
    if lesson.loaded is not None:
        example["loaded"] = [any(_overlap(origin, place) for place in lesson.loaded) for origin in origins]
    else:
        example["piece_tones"] = [
            next((each.tones for each in lesson.stretches if _overlap(origin, each.place)), None) for origin in origins
        ]
    return example | {"ids": ids}


def _overlap(first: Extent, second: Extent) -> bool:
    return first.start < second.end and second.start < first.end


def _partly_translated(
    ids: list[int], translations: Mapping[int, Sequence[int]], masker: Masker, chance: random.Random
) -> list[int]:
    """Whole words swapped for their like in other languages, so that what is learnt in English carries over."""
    names = [*map(masker.pieces.processor.id_to_piece, ids), WORD_START]
    return [
        chance.choice(translations[piece])
        if piece in translations
        and not following[0].isalpha()
        and following != "'"
        and chance.random() < TRANSLATED_WORDS
        else piece
        for piece, following in zip(ids, names[1:], strict=True)
    ]
