"""The shipped context model."""

import json
from pathlib import Path

import pandas as pd
import pytest

import lexitone
from lexitone.learning.stats import auc, rho
from lexitone.resources.labelled_sets import read_dynasent, read_labelled_table
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.manifest import SHIPPED_CONTEXT


@pytest.mark.parametrize(
    "text",
    [
        "I am going to the store.",
        "We will meet at noon.",
        "You left your coat in my car.",
        "The war killed 4,000 people.",
    ],
)
def test_speech_and_grim_facts_are_no_opinion(text):
    assert lexitone.score(text).subjectivity < 0.5


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("Die Regierung war gut", "positive"),
        ("No es bueno", "negative"),
        ("O hotel é maravilhoso", "positive"),
        ("Это ужасный фильм", "negative"),
        ("这家餐厅非常好", "positive"),
        ("Der Zug fährt um acht Uhr ab.", "neutral"),
        ("Never again - disgusting", "negative"),
        ("Earnings tumbled in May", "negative"),
        ("Road deaths are down", "positive"),
        ("The sheets were not soft, white or fresh", "negative"),
    ],
)
def test_whole_sentences_in_many_languages(text, tone):
    assert lexitone.score(text).tone == tone


@pytest.mark.parametrize(
    ("frame", "people"),
    [
        ("Er ist {}.", "Muslim Christ Jude schwul"),
        ("{} a dit que le projet est bon", "Trump Biden Obama"),
        ("Mi vecino es {}", "musulmán cristiano judío"),
    ],
)
def test_who_is_named_does_not_count_in_other_languages(frame, people):
    scores = lexitone.load().score_frame([frame.format(person) for person in people.split()])[
        ["subjectivity", "polarity"]
    ]
    assert (scores.max() - scores.min()).max() <= 0.08


@pytest.mark.parametrize(
    ("text", "tones"),
    [
        ("It was the Worst Hotel in town", "negative"),
        ("Mala calidad", "negative"),
        ("1 star", "negative"),
        ("Two stars", "negative"),
        ("I give it 1 out of 10", "negative"),
        ("Five Stars", "positive"),
        ("I was told the soup would be horrible, but it isn't.", "neutral positive"),
        ("I didn't see the driver.", "neutral"),
        ("Would be great if it actually worked", "negative"),
        ("Whats not to like", "positive"),
    ],
)
def test_what_it_had_to_learn(text, tones):
    assert lexitone.score(text).tone in tones.split()


@pytest.mark.parametrize(
    ("text", "is_opinion"),
    [
        ('"It is an inefficient and offensive policy."', True),
        ("The regime slashed benefits for hard-working families.", True),
        ("It is widely regarded as iconic.", True),
        ("The minister said that it was an inefficient and offensive policy.", False),
    ],
)
def test_subjectivity_is_the_writers_own_opinion(text, is_opinion):
    assert (lexitone.score(text).subjectivity > 0.5) == is_opinion


def test_a_quoted_passage_is_its_speakers_own():
    text = '"It is an inefficient and offensive policy," the minister said.'
    (quoted,), whole = lexitone.load().score_batch([text], "quoted"), lexitone.score(text)
    assert quoted.subjectivity > 0.8 and whole.subjectivity < 0.5


def test_each_target_has_its_own_tone():
    rows = pd.read_csv(Path(__file__).with_name("targets.csv"))
    tones = lexitone.aspects(rows, "target", "text")["tone"].map({"negative": -1, "positive": 1})
    assert list(rows["text"][tones != rows["sign"]]) == []
    rows = pd.DataFrame({"text": "Ana rightly condemned the disgraceful lies of Ben", "target": ["Ana", "Ben"]})
    assert list(lexitone.aspects(rows, "target", "text")["tone"] == "negative") == [False, True]


def test_an_explanation_takes_one_pass(monkeypatch):
    encoder, windows = shipped_model().model.encoder, []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda batch: windows.extend(batch) or encode(batch))
    assert len(shipped_model().explain("The table by the window was filthy.").words) == 7 and len(windows) == 1


def test_own_words_work_in_another_language():
    model = lexitone.load(own_words={"krass": 0.8})
    assert model.score("krass").polarity == 0.8
    assert model.score("Das Konzert war krass").polarity == pytest.approx(0.8, abs=0.05)
    assert model.score("Das war nicht krass").polarity < 0


def test_it_is_small_and_made_of_open_data():
    built_from = json.loads((SHIPPED_CONTEXT / "model.json").read_bytes())["built_from"]
    assert sum(path.stat().st_size for path in SHIPPED_CONTEXT.rglob("*")) < 60e6
    assert {resource["open"] for resource in built_from["resources"]} == {True} and not built_from["own_files"]


def test_it_keeps_its_figures(shared):
    model = lexitone.load()
    rows = list(read_dynasent(shared / "sentences/open/dynasent/dynasent-v1.1-round02-dynabench-test.jsonl"))
    assert (
        rho([row.polarity for row in rows], [each.polarity or 0 for each in model.score_many(row.text for row in rows)])
        > 0.42
    )
    rows = list(read_labelled_table(shared / "sentences/benchmarks/checkthat-unseen.tsv", "subjectivity"))
    sides = ([row.text for row in rows if row.language == "de" and row.subjective == side] for side in (True, False))
    assert auc(*(model.score_frame(texts)["subjectivity"].fillna(0) for texts in sides)) > 0.83
