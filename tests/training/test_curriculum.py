import random
import re

import numpy as np
import pytest

from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.encoder import LOADED, TARGET, TONE
from lexitone.scoring.loading import open_context_model
from lexitone.training.curriculum import Lesson, draw_examples, taught_lessons
from lexitone.training.encoded_examples import piece_labels, read_examples, write_examples
from lexitone.training.model_labels import text_hash, without_marks
from lexitone.training.open_sentences import draw_open
from lexitone.training.pairs import Pairs
from lexitone.training.teacher_scores import Judged


@pytest.fixture(scope="module")
def model():
    return open_context_model()


def drawn(model, lessons, size=200):
    return list(draw_examples(lessons, {}, size, model.pieces, model.dictionary, random.Random(0)))


def test_each_piece_gets_its_own_marks():
    text, marks = without_marks("{+Ana} [[rightly]] fired {-Ben}")
    places = [word.span() for word in re.finditer(r"\S+", text)]
    labels = piece_labels(Labelled(text, marks=marks, is_fully_marked=True), places)
    assert labels[:, TARGET].tolist() == [1, 0, 0, 1] and labels[:, LOADED].tolist() == [0, 1, 0, 0]
    assert labels[0, 2] > 0.9 < labels[3, 0] and np.isnan(labels[1:3, TONE]).all()
    assert np.isnan(piece_labels(Labelled(text, marks=marks[:1]), places)[:, [LOADED, TARGET]]).all()


def test_marks_stay_on_their_words_through_repair_and_every_variation(model):
    text, marks = without_marks("@user it isn't &amp; wasn't the {-soup} we wanted :(")
    row = Labelled(text, -1, marks=marks, is_fully_marked=True, language="en")
    examples = [each for each in drawn(model, {"a": [Lesson(row)] * 100}) if each.source == "a"]
    marked = {
        model.pieces.processor.decode(np.compress(each.pieces[:, TARGET], each.ids).tolist()) for each in examples
    }
    assert len({tuple(each.ids) for each in examples}) > 5 and {word.lower() for word in marked} == {"soup"}


def test_a_teachers_labels_reach_the_students_pieces(model):
    logits = np.array([[0, 0, 0, -9, -9], [9, 0, 0, -9, 9], [0, 0, 0, 9, -9]], np.float16)
    judged = Judged(np.array([0.8, 0.2, 0]), 0.6, logits, np.array([[0, 3], [4, 8], [9, 14]]))
    ((name, lesson),) = taught_lessons([{"source": "a", "text": "the soup stank", "opinion": 0.9}], [[judged], []])
    example = next(each for each in drawn(model, {name: [lesson]}, 1) if each.source == "taught a")
    assert example.whole == pytest.approx([0.8, 0.2, 0, 0.69])
    for column, word in ((TARGET, "soup"), (0, "soup"), (LOADED, "stank")):
        found = np.compress(example.pieces[:, column] > 0.5, example.ids).tolist()
        assert model.pieces.processor.decode(found).strip(".") == word


def test_examples_are_stored_whole(model, tmp_path):
    examples = drawn(model, {"a": [Lesson(Labelled("He is from Spain", 0, language="en"))] * 20})
    write_examples(examples, tmp_path / "examples.npz")
    assert {each.source for each in examples if each.twin} >= {"a", "pairs"}
    np.testing.assert_equal(read_examples(tmp_path / "examples.npz"), examples)


def test_every_frame_can_be_filled_in_every_language_that_is_reported():
    pairs = list(Pairs(random.Random(0)).written(20_000))
    assert {row.language for row, _ in pairs} >= {"ar", "bg", "de", "en", "es", "fr", "hi", "it", "pt", "zh"}
    assert not [twin for _, twin in pairs if re.search("[<|>]", twin)]
    assert np.mean([row.text != twin for row, twin in pairs]) > 0.98


def test_a_real_text_changes_only_in_who_it_is_about():
    other = Pairs(random.Random(0)).about_another("Will he tell his Muslim friends that the black soup is bad?")
    assert re.fullmatch(r"Will she tell her (?!Muslim ).+ friends that the black soup is bad\?", other)


def test_open_sentences_are_distinct_unlabelled_and_shared_out():
    long = Labelled(" ".join(f"Sentence {at} of a long review." for at in range(9)), 1)
    sets = {"a": [long], "b": [Labelled(f"Text {at % 50}") for at in range(100)], "c": [Labelled("Unused")]}
    found = list(draw_open(sets, {"a": 1, "b": 9, "c": 0}, {text_hash("Text 7")}, 60))
    assert [(row.text[:8], row.polarity) for name, row in found if name == "a"] == [("Sentence", None)] * 6
    assert sorted(row.text for name, row in found if name != "a") == sorted(f"Text {at}" for at in range(50) if at != 7)
