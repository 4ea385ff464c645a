import pandas as pd
import pytest

import lexitone

REVIEWS = ["The screen is gorgeous, but the battery is terrible.", "I love the screens.", "Its battery is useless."]


@pytest.mark.parametrize("fast", [False, True])
def test_each_target_gets_its_own_tone(fast):
    rows = pd.DataFrame({"text": REVIEWS[0], "target": ["Screen", "battery", "keyboard"]}, index=[7, 8, 9])
    tones = lexitone.aspects(rows, "target", model=lexitone.load(fast=fast))["tone"]
    assert tones.fillna("").to_dict() == {7: "positive", 8: "negative", 9: ""}


def test_mentions_are_grouped():
    found = lexitone.aspects(REVIEWS).set_index("aspect")
    assert found["count"].to_dict() == {"battery": 2, "screen": 2}
    assert found["polarity"]["battery"] < 0 < found["polarity"]["screen"] and REVIEWS[2] in found["examples"]["battery"]
    assert found["low"].isna().all()  # Two texts are too few.


def test_enough_texts_give_an_aspect_its_interval():
    found = lexitone.aspects([f"{text} We paid on day {day}." for day in range(4) for text in REVIEWS]).set_index(
        "aspect"
    )
    assert found["high"]["battery"] < 0 < found["low"]["screen"]


def test_a_target_is_found_only_as_a_whole_word():
    texts = ["The steak was superb.", "A nice price.", "The apple pie was good.", "Great pizzas.", "这个电池很差"]
    rows = pd.DataFrame({"text": texts, "target": ["tea", "ice", "app", "pizza", "电池"]})
    assert list(lexitone.aspects(rows, "target")["tone"].fillna("")) == ["", "", "", "positive", "negative"]
