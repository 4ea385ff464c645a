import re
from collections import Counter

import pandas as pd
import pytest
from helpers import table
from pages import assert_fits_a_phone_and_a4

import lexitone
from lexitone.analysis.aspect_names import aspect_names
from lexitone.resources.cache import fetch
from lexitone.resources.catalogue import Role, Shelf, with_role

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


@pytest.mark.parametrize(
    ("text", "liked", "disliked"),
    [
        ("The battery life is superb, but the screen is poor.", "battery life", "screen"),
        ("I love this hat, but I hate the van.", "hat", "van"),
        ("Das Zimmer war herrlich, aber das Essen war furchtbar.", "Zimmer", "Essen"),
        ("L'hôtel est magnifique, mais le service est horrible.", "hôtel", "service"),
        ("味道非常好，但是包装很难看。", "味道", "包装"),
    ],
)
def test_the_model_finds_the_targets_in_any_language(text, liked, disliked):
    found = lexitone.aspects([text], mentions=True)
    assert dict(zip(found["mention"], found["tone"], strict=True)) == {liked: "positive", disliked: "negative"}


def test_spellings_inflections_and_synonyms_get_the_commonest_name():
    listed = """battery Batteries, colour color, décor decor, wi-fi WiFi, price prices cost, atmosphere ambience,
    номер номера, child children, shoes shoe, movie movies, dish dishes, pizza, pasta, wait, waiter, Biden, Trump,
    lunch, dinner, skirt, skin, service, servings, bagel, tiramisu, William, Williams, lettuce, sugar, zip, zero"""
    groups = listed.split(",")
    spellings = {word.lower(): Counter({word: 5 - at}) for group in groups for at, word in enumerate(group.split())}
    expected = {word.lower(): group.split()[0] for group in groups for word in group.split()}
    assert aspect_names(spellings, lexitone.load().model) == expected


SHOPS = pd.DataFrame(
    [
        (shop, f"2024-0{1 + day % 2}-1{day}", f"The {good} is gorgeous. The {bad} is terrible. We paid on day {day}.")
        for shop, good, bad in (("north", "screen", "battery"), ("south", "battery", "screen"))
        for day in range(6)
    ],
    columns=["shop", "date", "text"],
)


def test_aspects_split_by_group_and_date(cli, write):
    found = lexitone.aspects(SHOPS, by="shop").set_index(["aspect", "group"])
    assert found["low"]["screen", "north"] > 0 > found["high"]["screen", "south"] and set(found["count"]) == {6}
    options = "--by", "shop", "--by", "date", "--period", "month"
    rows = table(cli("aspects", "--input", write("shops.csv", SHOPS.to_csv(index=False)), *options))
    assert [(row["shop"], row["date"], row["count"]) for row in rows if row["aspect"] == "screen"] == [
        (shop, month, "3") for shop in ("north", "south") for month in ("2024-01", "2024-02")
    ]


def test_mentions_are_all_listed_whatever_the_least_count():
    rows = lexitone.aspects(SHOPS.assign(tone="mine"), mentions=True, min_count=100)
    assert list(rows) == [*SHOPS, "input_tone", "row", "sentence", "mention", "aspect", "polarity", "tone"]
    assert (rows["aspect"] == "screen").sum() == 12 and lexitone.aspects(SHOPS, min_count=100).empty


def test_a_parser_still_finds_aspects_and_the_word_model_needs_one():
    fast = lexitone.load(fast=True)
    with pytest.raises(lexitone.LexitoneError, match="needs the default model"):
        lexitone.aspects(REVIEWS, model=fast)
    found = lexitone.aspects(REVIEWS, model=fast, parser=str(fetch(Shelf().request(with_role(Role.PIPELINE, "en")[0]))))
    assert found.set_index("aspect")["count"].to_dict() == {"battery": 2, "screen": 2}


def test_own_words_move_a_found_aspect():
    model = lexitone.load(own_words={"gorgeous": -0.9})
    assert list(lexitone.aspects(["The screen is gorgeous."], model=model, mentions=True)["tone"]) == ["negative"]


def test_the_report_says_what_is_liked_and_disliked(new_page, tmp_path):
    texts = [
        *SHOPS["text"][:6] + " The <b onclick=x()>screen</b> is lovely.",
        *["@user الطعام لذيذ جدا", "服务太差了"] * 6,
    ]
    lexitone.aspects(pd.DataFrame({"text": texts, "shop": "<i>a"}), by="shop", report=tmp_path / "a.html")
    page = new_page(tmp_path / "a.html", 390)
    liked, disliked, _ = page.locator(".findings li").all_inner_texts()
    assert "screen" in liked and "الطعام" in liked and "battery" in disliked and "服务" in disliked
    assert not page.locator("[onclick], .name i").count() and page.locator("blockquote[dir=rtl]").count() == 1
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert re.search(r"\+0\.\d\d \(\+0\.\d\d to \+[01]\.\d\d\)", page.inner_text(":target > .line .figure"))
    assert_fits_a_phone_and_a4(page)


def test_a_report_never_replaces_an_input(cli, write):
    path = write("in.html", "The soup was vile.\n")
    assert "also an input" in cli("aspects", "--input", path, "--report", path, fails=True)
