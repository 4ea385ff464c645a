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
    assert found["high"]["battery"] < 0 < found["low"]["screen"] and REVIEWS[2] in found["examples"]["battery"]
