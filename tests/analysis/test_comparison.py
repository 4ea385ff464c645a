import numpy as np
import pandas as pd
import pytest
from helpers import table
from pages import assert_fits_a_phone_and_a4

import lexitone
from lexitone.analysis.comparison import compare_rows

MARKUP = "<img src=x onerror=hacked()> $x^$"


def rows(groups, values, clusters=None):
    clusters = groups if clusters is None else clusters
    return [
        {"group": group, "cluster": cluster, "text": "", "subjectivity": value, "polarity": value}
        for group, value, cluster in zip(groups, map(float, values), map(str, clusters), strict=True)
    ]


def test_means_differences_and_effect_sizes():
    result = compare_rows(rows(["a", "A ", "a", "b", "b", "b"], [0.1, 0.2, 0.3, 0.5, 0.6, 0.7]), "group")
    assert result.groups[["group", "n", "mean"]].head(2).to_numpy().tolist() == [["a", 3, 0.2], ["b", 3, 0.6]]
    assert result.differences[["difference", "d"]].iloc[0].tolist() == [-0.4, -4.0]


def test_only_clustered_intervals_hold_for_clustered_rows():
    chance, held = np.random.default_rng(0), {None: 0, "cluster": 0}
    for _ in range(40):
        values = np.repeat(chance.normal(size=15), 12) + chance.normal(0, 0.2, 180)
        for cluster in held:
            found = compare_rows(rows(["a"] * 180, values, np.arange(180) // 12), "group", cluster).groups.iloc[0]
            held[cluster] += found["low"] < 0 < found["high"]
    assert held[None] < 25 and held["cluster"] >= 35


@pytest.mark.parametrize("spelling", ["{}-01-20", "20/01/{}", "January 20, {}", "20.1.{}"])
def test_dates_give_a_trend_however_they_are_spelt(spelling):
    years = np.repeat(np.arange(2010, 2020), 3)
    result = compare_rows(rows([spelling.format(year) for year in years], (years - 2010) / 10), "date")
    assert result.trend["change_a_year"].tolist() == pytest.approx([0.1, 0.1], abs=0.002)


def test_the_report_names_what_drives_a_difference(cli, new_page, tmp_path):
    things = ["soup", "room", "view", "bread"]
    texts = {MARKUP: "The {} was superb.", "other": "The {} was dreadful."}
    frame = pd.DataFrame(
        [(shop, text.format(each)) for shop, text in texts.items() for each in things], columns=["shop", "text"]
    )
    frame.to_csv(tmp_path / "in.csv", index=False)
    found = table(cli("compare", "--input", "in.csv", "--by", "shop", "--report", "out.html"))
    assert [float(row["mean"]) for row in found] == lexitone.compare(frame, "shop").groups["mean"].tolist()
    page = new_page(tmp_path / "out.html")
    assert page.locator(".contrast", has_text="Polarity:").locator("p b:first-child").all_inner_texts() == [
        "superb",
        "dreadful",
    ]
    assert MARKUP in page.inner_text("table") and page.evaluate(
        "document.images.length == 1 && document.images[0].naturalWidth"
    )
    assert_fits_a_phone_and_a4(page)
    assert "would overwrite" in cli("compare", "--input", "in.csv", "--by", "shop", "--report", "in.csv", fails=True)
