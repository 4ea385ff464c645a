import shutil
from pathlib import Path

import pytest

import lexitone
from lexitone.errors import LexitoneError
from lexitone.learning.word_rows import terms_of

# Written by format 1, and never to be regenerated: what users stored must keep opening.
FORMAT_1 = Path(__file__).with_name("format-1")


def test_a_model_of_format_1_opens_and_scores_as_it_did():
    assert lexitone.load(FORMAT_1).score_many(["nice", "not nice", "hot water", "null"]) == [
        (0.9, 0.6, 1),
        (0.8166, -0.45, 1),
        (0.5, -0.7, 1),
        (0.1, None, 1),
    ]


@pytest.mark.parametrize(
    ("name", "edit", "problem"),
    [
        ("words.tsv.gz", lambda content: content[:-5], "damaged"),
        ("model.json", lambda content: content[:-5], "not valid JSON"),
        ("model.json", lambda content: content.replace(b'"format": 1', b'"format": 99'), "upgrade Lexitone"),
    ],
)
def test_a_model_that_cannot_be_read_says_why(tmp_path, name, edit, problem):
    copy = shutil.copytree(FORMAT_1, tmp_path / "model")
    (copy / name).write_bytes(edit((copy / name).read_bytes()))
    with pytest.raises(LexitoneError, match=problem):
        lexitone.load(copy)


def test_format_1_keeps_its_scores_for_names_and_groups():
    model = lexitone.load(FORMAT_1)
    assert model.score("He saw Nice").polarity == model.score("NICE").polarity == 0.6


def test_one_restricted_resource_restricts_the_model():
    assert terms_of([{"open": True}], False).startswith("CC BY-SA 4.0")
    assert terms_of([{"open": True}, {"open": False}], False).startswith("Not for redistribution")
