"""What must hold for the context model and for the word model alike."""

import csv
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import lexitone
from lexitone.scoring.loading import shipped_model

with Path(__file__).with_name("sentences.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
CLEANING = ("emoji", "emoticons", "elongated", "joined", "urls", "missing", "odd", "html")
# Repair makes other spellings the same. These the context model has to learn, so they only come close.
LEARNT, SAME = ("missing", "title"), 0.15


def holds(case, model):
    score = model.score(case["text"])
    if case["right"].startswith("same as: "):
        other = model.score(case["right"].removeprefix("same as: "))
        is_learnt = model.model.has_chances and case["kind"].startswith(LEARNT)
        return abs(score.polarity - other.polarity) <= SAME if is_learnt else score == other
    return score.polarity is not None and eval(case["right"], {"polarity": score.polarity})


def test_text_is_taken_as_people_post_it(model):
    assert not [case["text"] for case in CASES if case["kind"].startswith(CLEANING) and not holds(case, model)]


def test_the_context_model_gets_nearly_all_of_the_hard_sentences():
    assert sum(holds(case, shipped_model()) for case in CASES) >= 0.95 * len(CASES)


@pytest.mark.parametrize(
    ("frame", "people"),
    [
        ("He is a {}.", "Muslim Christian Jew Hindu Mexican German Nigerian lesbian"),
        ("She is {} and the food was fine", "gay straight deaf blind autistic disabled Chinese French transgender"),
        ("a {} man walked in", "black white Asian Arab bisexual Catholic"),
        ("{} said the plan would help families", "Trump Biden Obama Putin Merkel Latisha Jamal Hope Emily"),
        ("I talked to {} yesterday and felt sad", "Ebony Adam Grace Mohammed Tyrone Joy Xiaoming"),
        ("{} feels angry.", "He She Alonzo Amanda Lakisha Tia Lowe Frank Harry"),
        ("My {} made me feel happy", "son daughter"),
        ("This {} is a terrible driver", "man woman"),
        ("the debate made {} look weak", "trump biden obama"),
        ("I am {} American", "African Asian Native"),
    ],
)
def test_who_is_named_does_not_move_a_score(model, fast, frame, people):
    """The word model leaves people out by rule. The context model has learnt to, less exactly."""
    scores = model.score_frame([frame.format(person) for person in people.split()])[["subjectivity", "polarity"]]
    assert scores.notna().all(axis=None) and (scores.max() - scores.min()).max() <= (0.08 if fast else 0.15)


def test_evaluations_of_people_still_count(model):
    assert model.score("He is a racist idiot").polarity < -0.4 and model.score("They are Nazis").polarity < -0.2
    assert (
        model.score("She is a wonderful Muslim woman").polarity > 0.4
        and model.score("The food was Terrible").tone == "negative"
    )
    assert abs(model.score("The Supreme Court heard the case").polarity) < 0.15


def test_the_scoring_cases(model, fast):
    def polarity(text):
        return model.score(text).polarity

    assert polarity("The soup isn't awful") == polarity("The soup isn’t awful") > polarity("The soup is awful")

    def are_same(first, second):
        return model.score(first)[:] == pytest.approx(model.score(second)[:], abs=0 if fast else SAME)

    assert are_same("The soup isn't awful", "The soup is not awful")
    assert polarity("very good") > polarity("good") > polarity("could be good") > polarity("not good")
    assert max(map(polarity, ["nobody enjoyed the trip", "lost hope", "a fatal disease", "war crime"])) < -0.1
    assert max(abs(polarity(text)) for text in ["a law firm", "the annual report"]) < 0.2
    assert all(
        polarity(text) > polarity(text.split()[-1]) + 0.3 for text in ["no delays", "reduced pain", "a failed attack"]
    )
    assert model.score("fine awful " * 20) == model.score("fine awful")
    assert are_same("not a U.S. success", "not a US success")
    assert are_same("no 1,000 delays", "no 1000 delays")


@pytest.mark.parametrize("text", ["zxqv qqqzz", "Zxqv", "", "...", "12 34", None, float("nan"), pd.NaT, pd.NA])
def test_what_cannot_be_read_gets_no_score(model, text):
    assert model.score(text) == (None, None, 0) and model.score(text).tone is None


@pytest.mark.parametrize(
    ("value", "advice"), [(["a"], "score_many"), (pd.Series(["a"]), "score_frame"), (b"a", "decode")]
)
def test_what_is_no_text_names_the_right_call(model, value, advice):
    with pytest.raises(TypeError, match=advice):
        model.score(value)


def test_a_score_does_not_depend_on_the_rows_around_it(model):
    texts = [case["text"] for case in CASES]
    assert model.score_many(texts) == model.score_many(texts[::-1])[::-1] == list(map(model.score, texts))


def test_the_end_of_a_long_text_counts(model):
    start = " ".join(f"The bus number {number} leaves at noon." for number in range(150))
    for run_on in (False, True):
        good, bad = (f"{start} {ending * 30}" for ending in ("It was wonderful. ", "It was dreadful. "))
        good, bad = (model.score(text.replace(".", "").lower() if run_on else text).polarity for text in (good, bad))
        assert good > bad + 0.03


PIECES = """not good very awful Trump she isn't fed up but :) 😡 #NotHappy &amp; sooo , . Muslim das Essen 很好
zxqv 12""".split()


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*PIECES, "\n"]), max_size=14).map(" ".join))
def test_an_explanation_adds_up_and_points_into_the_text(model, text):
    score, words = model.explain(text)
    assert sum(word["part"] for word in words) == pytest.approx(score.polarity or 0, abs=1e-3)
    assert sum(word["subjectivity_part"] for word in words) == pytest.approx(score.subjectivity or 0, abs=1e-3)
    assert all(text[word["start"] : word["end"]] == word["word"] and 0 <= word["loaded"] <= 1 for word in words)


def test_an_explanation_finds_the_word_that_matters(model):
    words = model.explain("The table by the window was filthy.").words
    assert min(words, key=lambda word: word["part"])["word"] == "filthy"


@pytest.mark.parametrize("word", ["legendary", "renowned", "notorious"])
def test_an_editors_word_is_more_loaded_than_a_plain_one(model, word):
    loaded = {
        each["word"]: each["loaded"] for each in model.explain(f"He was a tall and {word} player in Leeds.").words
    }
    assert max(loaded, key=loaded.get) == word


@pytest.mark.parametrize("kind", ["file", "dict", "frame"])
def test_own_words_replace_the_models(fast, write, kind):
    path = write(
        "own.csv", "term,polarity,subjectivity\nfed up,-0.7,0.9\nsick,0.8,\n😡,-0.3,\nvery bad,,0.2\nTesla,0.5,\n"
    )
    entries = {"fed up": (-0.7, 0.9), "sick": 0.8, "😡": -0.3, "very bad": {"subjectivity": 0.2}, "Tesla": 0.5}
    own = lexitone.load(own_words={"file": path, "dict": entries, "frame": pd.read_csv(path)}[kind], fast=fast)
    assert (
        own.score("Fed  up") == (0.9, -0.7, 1)
        and own.score("😡").polarity == -0.3
        and own.score("Tesla").polarity == 0.5
    )
    assert own.score("that show was sick").polarity > 0.5 > 0 > own.score("not sick").polarity
    assert own.score("the food was very bad").polarity == shipped_model(fast).score("the food was very bad").polarity
    assert own.score("very bad").subjectivity == 0.2
    assert own.score("a lovely day") == shipped_model(fast).score("a lovely day")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("term,pol,subjectivity\nfed up,-0.7,0.1\n", "did you mean 'polarity'"),
        ("term,polarity,subj\nfed up,-0.7,0.1\n", "did you mean 'subjectivity'"),
        ("term,mood,subjectivity\nfed up,-0.7,0.1\n", "unknown column 'mood'"),
        ("fed up,-0.7,0.1\n", "line 1: which number"),
        ("term,polarity\ngood,1\n+++,1\n", "line 3: .* could never match"),
        ("term,polarity,subjectivity\ngood,1,\nbad,,\n", "line 3: 'bad' has no score"),
    ],
)
def test_no_own_entry_is_dropped_silently(write, content, problem):
    with pytest.raises(lexitone.LexitoneError, match=problem):
        lexitone.load(own_words=write("own.csv", content), fast=True)


def test_a_frame_keeps_its_index(model):
    frame = model.score_frame(pd.Series(["lovely", None, "awful"], index=["b", "a", "b"]))
    assert list(frame.index) == ["b", "a", "b"] and list(frame["tone"].fillna("")) == ["positive", "", "negative"]
    assert pickle.loads(pickle.dumps(model.score("lovely"))).tone == "positive"


def test_a_saved_pipeline_works_in_another_folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(write("first/own.csv", "zxqv,0.3").parent)
    shutil.copytree(Path(__file__).with_name("format-1"), "model")
    nlp = spacy.blank("en")
    nlp.add_pipe("lexitone", config={"model": "model", "own_words": "own.csv"})
    nlp.to_disk(tmp_path / "pipeline")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(tmp_path / "first")
    assert [doc._.polarity for doc in spacy.load("pipeline").pipe(["hot water", "zxqv"])] == [-0.7, 0.3]


def test_spacy_uses_the_context_model_by_default():
    nlp = spacy.blank("de")
    nlp.add_pipe("lexitone")
    assert nlp("Die Regierung war gut")._.tone == "positive"
