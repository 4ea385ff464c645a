"""The examples that the student passes over: drawn from each source, varied, repaired and cut into pieces."""

import math
import random
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.encoder import MAX_PIECES, TARGET, TONE, sigmoid, softmax
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.reading.edits import Edit, Rewritten
from lexitone.scoring.reading.repair import Repairer
from lexitone.scoring.word.word_model import WordModel
from lexitone.training.encoded_examples import Example, piece_labels, varied, whole_labels
from lexitone.training.pairs import Pairs
from lexitone.training.teacher_lessons import teaches
from lexitone.training.teacher_scores import Judged
from lexitone.training.terms import term_lessons

# How often the student sees each row of a source, in proportion. The catalogue has this for the sets' own labels.
PASSES = {"real": 2.0, "written": 2.5, "written-kinds": 8.0, "written-terms": 4.0, "translations": 0.2}
TAUGHT_PASSES, MAX_PASSES = 1.2, 8
OWN_FILE_SHARE = 0.1  # Each of the user's files adds this share to the examples, as far as its passes allow.
TERMS_SHARE, PAIRS_SHARE = 0.13, 0.07  # Of the examples. These are made as they are needed.
OWN_LABEL_SHARE = 0.3  # Against the teacher's, where a text has both.
ANY_WORD_WEIGHT = 0.03  # Users may ask for the tone towards a word that the teacher takes for no target.
# How often each variation is tried.
TWINNED, QUOTED, MISTYPED, NO_APOSTROPHES, SPELT_OUT, RECASED_TWINS = 0.2, 0.025, 0.04, 0.15, 0.1, 0.1
RECASED_TERMS, TERM_WORDS = 0.2, 3
SHORT_TEXT = 50  # In characters. Up to here, a text with a slip is paired with the tidy one.
CONTRACTED_NOT = re.compile(r"(?<!\b[Cc]a|\b[Ww]o|\b[Aa]i)n't\b")
APOSTROPHE, INNER_LETTERS = re.compile(r"(?<=\w)'(?=\w)"), re.compile(r"(?<=[a-z]{2})[a-z]{2}(?=[a-z])")


class Lesson(NamedTuple):
    row: Labelled
    judged: Judged | None = None
    twin: str = ""


def labelled_lessons(sets: Mapping[str, Sequence[Labelled]]) -> dict[str, list[Lesson]]:
    return {name: list(map(Lesson, filter(teaches, rows))) for name, rows in sets.items()}


def taught_lessons(
    records: Sequence[dict[str, Any]], parts: Sequence[Iterable[Judged]]
) -> Iterator[tuple[str, Lesson]]:
    """A teacher labels its sentences in several jobs, which take them in turn."""
    for first, part in enumerate(parts):
        for record, judged in zip(records[first :: len(parts)], part, strict=True):
            if len(judged.places):
                yield f"taught {record.pop('source')}", Lesson(Labelled(**record), judged)


def draw_examples(
    lessons: Mapping[str, Sequence[Lesson]],
    passes: Mapping[str, float],
    size: int,
    pieces: Pieces,
    words: WordModel,
    chance: random.Random,
    own_files: Collection[str] = (),
) -> Iterator[Example]:
    """About `size` examples. Any other source than the `own_files` that has no `passes` is a teacher's."""
    pairs = Pairs(chance)
    drawn: dict[str, Iterable[Lesson]] = {
        "terms": map(Lesson, term_lessons(words, round(TERMS_SHARE * size), chance)),
        "pairs": (Lesson(row, twin=twin) for row, twin in pairs.written(round(PAIRS_SHARE * size))),
    }
    counts = {name: len(lessons[name]) * passes.get(name, TAUGHT_PASSES) for name in lessons if name not in own_files}
    scale = size * (1 - TERMS_SHARE - PAIRS_SHARE) / sum(counts.values())
    for name, source in lessons.items():
        count = round(OWN_FILE_SHARE * size if name in own_files else scale * counts[name])
        rounds = min(math.ceil(count / max(len(source), 1)), MAX_PASSES)
        drawn[name] = [*chain(*(chance.sample(source, len(source)) for _ in range(rounds)))][:count]
    maker = ExampleMaker(pieces, Repairer(words.familiarity), pairs, chance)
    return filter(None, (maker.example(name, lesson) for name, source in drawn.items() for lesson in source))


class ExampleMaker:
    def __init__(self, pieces: Pieces, repairer: Repairer, pairs: Pairs, chance: random.Random) -> None:
        self.pieces, self.repair, self.pairs, self.chance = pieces, repairer.repair, pairs, chance

    def example(self, source: str, lesson: Lesson) -> Example | None:
        """The student sees a text as it will in use, after repair. None if that is too long, or nothing is left."""
        shown, twin = self._shown(lesson)
        ids, places = self.pieces.placed(shown.text)
        twin_ids = self.pieces.ids(twin) if twin != shown.text else []
        if not ids or max(len(ids), len(twin_ids)) > MAX_PIECES:
            return None
        origins = [shown.origin(*place) for place in places] if lesson.row.marks or lesson.judged else places
        whole, pieces = whole_labels(lesson.row), piece_labels(lesson.row, origins)
        if lesson.judged:
            taught = np.array([*lesson.judged.tones, lesson.judged.subjectivity], np.float32)
            whole = np.where(np.isnan(whole), taught, taught + OWN_LABEL_SHARE * (whole - taught))
            pieces = np.where(np.isnan(pieces), _taught_pieces(lesson.judged, origins), pieces)
        return Example(source, ids, whole, pieces.astype(np.float16), twin_ids)

    def _shown(self, lesson: Lesson) -> tuple[Rewritten, str]:
        """The text and its twin, which is the text itself if it has none."""
        if lesson.twin:
            both = (lesson.row.text, lesson.twin)
            recase = str.lower if self.chance.random() < RECASED_TWINS else lambda text: text[0].upper() + text[1:]
            return self.repair(recase(both[0])), self.repair(recase(both[1])).text
        shown = self.repair(varied(lesson.row.text, self.chance, may_be_title=True))
        tidy = shown.text
        self._as_typed(shown)
        if len(tidy) <= SHORT_TEXT and shown.text != tidy:
            return shown, tidy
        if tidy.count(" ") < TERM_WORDS and self.chance.random() < RECASED_TERMS:
            return shown, tidy.capitalize() if tidy.islower() else tidy.lower()
        is_twinned = lesson.row.language == "en" and self.chance.random() < TWINNED
        return shown, self.pairs.about_another(shown.text) if is_twinned else shown.text

    def _as_typed(self, shown: Rewritten) -> None:
        """Slips, spellings, and quotation marks that name no speaker, change no label."""
        if self.chance.random() < SPELT_OUT:
            shown.apply(Edit(*found.span(), " not") for found in CONTRACTED_NOT.finditer(shown.text))
        if self.chance.random() < NO_APOSTROPHES:
            shown.apply(Edit(*found.span(), "") for found in APOSTROPHE.finditer(shown.text))
        if self.chance.random() < MISTYPED and shown.text.count(" ") > 3:
            found = list(INNER_LETTERS.finditer(shown.text))
            shown.apply(Edit(*each.span(), each[0][::-1]) for each in self.chance.sample(found, min(len(found), 1)))
        if self.chance.random() < QUOTED and len(text := shown.text) > 1 and not re.search('["“«„]', text):
            opening, closing = self.chance.choice(('""', '""', "“”"))
            shown.apply([Edit(0, 1, opening + text[0]), Edit(len(text) - 1, len(text), text[-1] + closing)])


def _taught_pieces(judged: Judged, places: Sequence[tuple[int, int]]) -> np.ndarray:
    """Each of the student's pieces gets the chances of the teacher's piece in which it ends."""
    rows = np.searchsorted(judged.places[:, 1], [end for _, end in places]).clip(max=len(judged.places) - 1)
    chances = sigmoid(logits := judged.pieces[rows])
    chances[:, TONE] = softmax(logits[:, TONE]) * np.maximum(chances[:, [TARGET]], ANY_WORD_WEIGHT)
    return chances
