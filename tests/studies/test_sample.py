"""From a sample of a user's rows, through its answers, to the rows again."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import table
from raters import write_answers

import lexitone
from lexitone.studies.sampling import labels_needed


def reviews(count=240):
    """The big shop's are mostly good. A fifth of the texts are the same two."""
    rows = []
    for number in range(count):
        shop = "small" if number % 6 == 0 else "big"
        word = "good" if (number % 4 > 0) == (shop == "big") else "bad"
        text = f"Quite {word}." if number % 5 == 0 else f"=Order {number}\nwas {word} <b>&</b>."
        rows.append((number, shop, "ab"[number // 120 % 2], text, round(0.3 * (word == "good") + number % 7 / 20, 2)))
    return pd.DataFrame(rows, columns=["id", "shop", "half", "text", "polarity"])


def rate(text):
    return "Positive" if "good" in text else "Negative"


@pytest.fixture
def drawn(tmp_path):
    return lexitone.sample(reviews(), 60, "polarity", tmp_path / "labels", by="shop")


@pytest.fixture
def answers(drawn, tmp_path):
    return write_answers(drawn.page, tmp_path / "sent" / "ann.csv", rate)


def test_a_sample_is_seeded_even_by_group_and_free_of_scores(drawn, tmp_path):
    again, other = (lexitone.sample(reviews()[::-1], 60, "polarity", tmp_path, by="shop", seed=seed) for seed in (0, 1))
    assert (
        drawn.sizes == {"big": 30, "small": 30}
        and again.page.read_text() == drawn.page.read_text() != other.page.read_text()
    )
    rescored = lexitone.sample(reviews().assign(polarity=0.123), 60, "polarity", tmp_path, by="shop")
    assert rescored.page.read_text() == drawn.page.read_text() and "small" not in json.dumps(
        json.loads(drawn.key.read_bytes())["questions"]
    )


def test_it_says_how_many_labels_a_width_needs(cli, tmp_path):
    reviews(1200).to_csv(tmp_path / "in.csv", index=False)
    said = cli("sample", "--input", "in.csv", "--score", "subjectivity", "--width", "0.1", "--output", "out")
    assert f"Drew {labels_needed(0.1, 'subjectivity')} rows" in said and "387 for 0.1" in said
    coin = pd.DataFrame({"all": "", "subjectivity": 0.5, "label": np.arange(387) % 2})
    found = lexitone.compare(coin, "all", label="label").groups.iloc[0]
    assert 0.098 < found["high"] - found["low"] < 0.1005


def test_labels_keep_their_rows_when_the_table_is_sorted_saved_again_and_grows(answers, cli, write):
    expected = lexitone.compare(reviews(), ["shop", "half"], answers=answers)
    shuffled = reviews().sample(frac=1, random_state=0).assign(note="new").rename(columns=str.upper)
    shuffled["TEXT"] = "'" * shuffled["TEXT"].str.startswith("=").to_numpy(object) + shuffled["TEXT"].str.replace(
        "\n", "\r\n"
    )
    assert lexitone.compare(shuffled, ["shop", "half"], answers=answers).groups["mean"].equals(expected.groups["mean"])
    grown = lexitone.compare(reviews(480)[::-1], ["shop", "half"], answers=answers)
    assert sorted(479 - grown.labels.rows) == sorted(expected.labels.rows) and "gained 240 rows" in grown.notes[1]


@pytest.mark.parametrize("is_copy", [False, True])
def test_a_changed_text_gets_a_clear_error(answers, is_copy):
    frame = reviews()
    row = next(row for row in lexitone.compare(frame, "shop", answers=answers).labels.rows if (row % 5 == 0) == is_copy)
    frame.loc[row, "text"] = "Something else."
    with pytest.raises(lexitone.LexitoneError, match=r"ann\.csv, row \d+: the row with the text “.*” was changed"):
        lexitone.compare(frame, "shop", answers=answers)


def test_the_sampling_design_is_respected(answers):
    frame = reviews().assign(everyone="all", polarity=0.5)
    found, truth = lexitone.compare(frame, "everyone", answers=answers), 2 * frame["text"].str.contains("good") - 1
    by_shop = truth[found.labels.rows].groupby(frame["shop"]).mean()
    assert found.groups["mean"][0] == pytest.approx((5 * by_shop["big"] + by_shop["small"]) / 6, abs=1e-4)


def test_several_raters_an_unfinished_file_and_a_second_sample(drawn, answers, cli, tmp_path):
    write_answers(
        drawn.page,
        answers.with_name("bo.csv"),
        lambda text: "Can't tell" if "7" in text else "Neutral" if "1" in text else rate(text),
        "Bo",
    )
    found = lexitone.compare(reviews(), "shop", answers=answers.parent, report=tmp_path / "out.html")
    alpha = found.agreement.set_index("measure").loc["Krippendorff's alpha (ordinal)"]
    assert (
        0 < alpha["low"] < alpha["value"] < 1
        and found.groups["labelled"].sum() == 60
        and 0.5 in found.labels.labels.values
    )
    assert f"The model was worth {found.worth} more labels" in (tmp_path / "out.html").read_text() and found.worth > 10
    second = lexitone.sample(reviews(), 40, "polarity", tmp_path / "labels", seed=1)
    half = write_answers(second.page, tmp_path / "half.csv", lambda text: "good" in text and rate(text))
    both = lexitone.compare(reviews(), "shop", answers=[answers, half])
    assert 60 < both.groups["labelled"].sum() < 100 and "incomplete" in both.notes[1]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("Positive", "Postive", r"row \d+, column E: 'Postive' is none of"),
        ("polarity.240", "polarity", "column F: this cell ties"),
        ("labels-", "best-worst-", "another kind of study"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(answers, old, new, problem):
    answers.write_text(answers.read_text().replace(old, new))
    with pytest.raises(lexitone.LexitoneError, match=problem):
        lexitone.compare(reviews(), "shop", answers=answers)


def test_from_the_page_to_a_corrected_mean(new_page, cli, tmp_path):
    reviews(12).to_csv(tmp_path / "in.csv", index=False)
    cli("sample", "--input", "in.csv", "--size", 12, "--score", "polarity", "--output", "out")
    page = new_page(next(tmp_path.glob("out/*/page.html")), width=390)
    page.keyboard.press("Tab")
    page.click("#start")
    places = set()
    for number in range(1, 13):
        page.wait_for_selector(f"#position:text('{number} of 12')")
        places.add(page.locator("#choices button").first.bounding_box()["y"])
        page.keyboard.press("3" if "good" in page.inner_text("#passage") else "1")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "ann.csv")
    found = table(cli("compare", "--input", "in.csv", "--by", "half", "--answers", "ann.csv"))[0]
    assert float(found["mean"]) == pytest.approx(2 * reviews(12)["text"].str.contains("good").mean() - 1, abs=1e-4)
    assert found["labelled"] == "12" and len(places) == 1


def test_samples_of_a_table_that_grew(tmp_path):
    old, new = reviews(900), reviews(100).assign(text=[f"New {number} is bad." for number in range(100)])
    whole = pd.concat([old, new]).assign(everyone="all", polarity=0.5)
    files = [
        write_answers(lexitone.sample(each, 80, "polarity", tmp_path).page, tmp_path / f"{len(each)}.csv", rate)
        for each in (old, new, whole)
    ]
    in_old = lexitone.compare(whole[:900], "everyone", answers=files[0]).groups["mean"][0]
    found = lexitone.compare(whole, "everyone", answers=files[:2])
    assert found.groups["mean"][0] == pytest.approx(0.9 * in_old - 0.1, abs=1e-3) and len(found.notes) == 1
    with pytest.raises(lexitone.LexitoneError, match=r"tables with 900 and 1,000 rows|tables with 1,000 and 900 rows"):
        lexitone.compare(whole, "everyone", answers=files[::2])


def test_copies_of_a_text_are_not_guessed_apart(tmp_path):
    frame = pd.DataFrame({f"q{number}": ["x"] * 40 for number in range(20)}).assign(text="Quite good.", polarity=0.5)
    frame["shop"] = ["a", "b"] * 20
    page = lexitone.sample(frame, 12, "polarity", tmp_path, by="shop", column="text").page
    answers = write_answers(page, tmp_path / "ann.csv", rate)
    assert list(lexitone.compare(frame, "shop", column="text", answers=answers).groups["labelled"]) == [6, 6]
    with pytest.raises(lexitone.LexitoneError, match="told them apart were changed"):
        lexitone.compare(frame.assign(shop=["one", "two"] * 20), "shop", column="text", answers=answers)


def test_a_sampled_group_with_no_answer_is_not_passed_over(answers):
    given = pd.read_csv(answers)
    given[given["row"].str.split(".").str[5] == "0"].to_csv(answers, index=False)
    with pytest.raises(lexitone.LexitoneError, match="17% of the rows have no label yet"):
        lexitone.compare(reviews(), "half", answers=answers)


def test_a_later_save_replaces_only_the_answers_that_it_repeats(answers):
    given = pd.read_csv(answers)
    given[:40].assign(answer="Neutral").to_csv(answers, index=False)
    given[30:].assign(saved=2).to_csv(answers.with_name("later.csv"), index=False)
    values = lexitone.compare(reviews(), "shop", answers=answers.parent).labels.labels.values
    assert len(values) == 60 and (values == 0).sum() == 30
    given.to_csv(answers.with_name("later.csv"), index=False)
    with pytest.raises(lexitone.LexitoneError, match="already answered this question differently"):
        lexitone.compare(reviews(), "shop", answers=answers.parent)


def test_scores_towards_an_aspect_are_not_sampled(tmp_path):
    with pytest.raises(lexitone.LexitoneError, match="towards an aspect"):
        lexitone.sample(reviews().assign(tone="neutral"), 10, "polarity", tmp_path)
