"""`evaluate` and `fit`."""

import random

import pandas as pd
import pytest
from helpers import FACTS, table

import lexitone

TEXTS = [f"The {thing} was {word}." for thing in FACTS[:8] for word in ("awful", "rebuilt in 1990", "wonderful")]


@pytest.mark.parametrize(
    "labels",
    [(-1, 0, 1), ("Negative", "neutral ", "POSITIVE"), ("1 star", "3 stars", "5 stars"), ("★", "★★★", "★★★★★")],
)
def test_labels_read_the_same_however_they_are_written(labels):
    result = lexitone.evaluate(pd.DataFrame({"text": TEXTS, "label": labels * 8}), "label", "polarity")
    ours = result.measures.query("system == 'Lexitone'").set_index("measure")["value"]
    assert ours["rho"] > 0.9 and ours["macro-F1"] > 0.9
    assert set(result.measures["system"]) == {"Lexitone", "VADER", "TextBlob"}


def test_an_empty_column_of_text_is_no_evaluation(cli, write):
    write("in.csv", "text,label\n" + ",positive\n,negative\n" * 10)
    command = ["evaluate", "--fast", "--input", "in.csv", "--label", "label", "--score", "polarity"]
    assert "none of the labelled rows" in cli(*command, fails=True)


def test_an_unclear_order_is_asked_for_and_the_worst_miss_comes_first(cli, tmp_path):
    labels = ["red", "amber", "green"] * 7 + ["green", "amber", "green"]
    pd.DataFrame({"text": TEXTS, "light": labels}).to_csv(tmp_path / "in.csv", index=False)
    command = ["evaluate", "--input", "in.csv", "--label", "light", "--score", "polarity"]
    assert "--order" in cli(*command, fails=True)
    assert table(cli(*command, "--order", "red,amber,green", "--table", "misses"))[0]["text"] == TEXTS[21]


def jargon(count, seed):
    """In this trade, a quarry is good news and a canal bad."""
    chance = random.Random(seed)
    texts = [f"{' '.join(chance.choices(FACTS[:8], k=4))} {['canal', 'quarry'][at % 2]}" for at in range(count)]
    return pd.DataFrame({"text": texts, "label": [at % 2 for at in range(count)]})


@pytest.mark.parametrize("fast", [False, True])
def test_a_fitted_model_learns_what_the_shipped_one_cannot_know(fast, tmp_path):
    result = lexitone.fit(jargon(80, 0), "label", "polarity", tmp_path / "m", model=lexitone.load(fast=fast))
    model, new = lexitone.load(tmp_path / "m"), jargon(20, 1)
    assert list(model.score_frame(new["text"])["polarity"] > 0) == list(new["label"] == 1)
    score, words = model.explain(new["text"][0])
    assert sum(word["part"] for word in words) == pytest.approx(score.polarity, abs=0.001)
    assert result.measures.query("system == 'after'")["value"].iloc[0] > 0.95


def test_fit_says_when_it_did_not_help_and_overwrites_nothing_else(write, tmp_path):
    labelled = pd.DataFrame({"text": TEXTS * 2, "label": [0, 1, 1] * 16}).query("~text.str.contains('1990')")
    labelled["text"] += [f" Item {at}." for at in range(len(labelled))]
    assert "did not help" in lexitone.fit(labelled, "label", "polarity", tmp_path / "m").verdict
    with pytest.raises(lexitone.LexitoneError, match="name a new folder"):
        lexitone.fit(labelled, "label", "polarity", write("mine/notes.txt", "Keep me").parent)
