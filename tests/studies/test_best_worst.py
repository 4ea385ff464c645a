import csv
import zipfile
from collections import Counter
from operator import itemgetter

import pytest
import raters
from helpers import table
from hypothesis import given
from hypothesis import strategies as st

from lexitone.io.files import write_json
from lexitone.io.ratings import read_ratings
from lexitone.studies.best_worst import draw_best_worst, read_items
from lexitone.studies.handouts import publish

HEADER = "Item1,Item2,Item3,Item4,BestItem,WorstItem\n"


def test_counting_scores_make_a_gold_list(cli, write):
    scores = cli("study", "score", "best-worst", write("a.csv", HEADER + "a,b,c,d,a,d\na,b,c,e,a,b\n"))
    assert read_ratings(write("gold.tsv", scores)) == {"a": 1, "b": -0.5, "c": 0, "d": -1, "e": 0}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("a,b,c,d,z,d", "column E: 'z' is not one"),
        ("a,b,c,d,a,a", "column F: the same"),
        ("a,b,c,d,a,", "column F: the answer"),
    ],
)
def test_a_bad_judgement_has_its_place(cli, write, row, problem):
    assert f"a.csv, row 2, {problem}" in cli("study", "score", "best-worst", write("a.csv", HEADER + row), fails=True)


def test_positions_follow_the_headings_and_a_downloaded_copy_counts_once(cli, write):
    files = [write(name, "worst,best,item4,item3,item2,item1\n4,1,d,c,b,a\n") for name in ("ann.csv", "ann (1).csv")]
    best = table(cli("study", "score", "best-worst", *files))[0]
    assert (best["item"], best["appearances"]) == ("a", "1")


def test_items_that_excel_could_not_spell_are_recognised(cli, write, tmp_path):
    write_json(tmp_path / "key.json", key := draw_best_worst(["chēmeía", "łódź", "café", "d"], 1, 0))
    sheet = write("a.csv", f"Study: {key['id']}\n{HEADER}chemeía,?ód?,café,d,1,2\n".replace(",", ";").encode("cp1252"))
    rows = table(cli("study", "score", "best-worst", sheet, tmp_path / "key.json"))
    assert [row["item"] for row in rows] == ["chēmeía", "café", "d", "łódź"]


@given(st.integers(4, 30), st.integers(1, 8), st.integers(0, 9))
def test_tuples_are_balanced(size, appearances, seed):
    tuples = [each["items"] for each in draw_best_worst([f"i{n}" for n in range(size)], appearances, seed)["questions"]]
    counts = Counter(item for items in tuples for item in items)
    assert {len(set(items)) for items in tuples} == {4}
    assert len(counts) == size and set(counts.values()) <= {appearances, appearances + 1}


def test_the_real_ruddit_judgements_give_the_published_scores(cli, shared):
    rows = table(cli("study", "score", "best-worst", shared / "studies" / "Ruddit_individual_annotations.csv.gz"))
    ours = {row["item"]: float(row["score"]) for row in rows}
    with (shared / "studies" / "Ruddit.csv").open() as file:
        published = {row["comment_id"]: float(row["offensiveness_score"]) for row in csv.DictReader(file)}
    assert len(published) == 6000
    assert {item: ours[item] for item in published} == pytest.approx(published, abs=0.00051)


def test_case_does_not_split_an_item(cli, write):
    answers = write("a.csv", HEADER + "joy,b,c,d,joy,d\njoy,b,c,d,joy,c\nJoy,B,c,d,JOY,b\n")
    assert itemgetter("item", "appearances")(table(cli("study", "score", "best-worst", answers))[0]) == ("joy", "3")


def test_a_tables_heading_is_no_item(write):
    assert read_items(write("a.csv", 'item\ngood day\n"nice, warm"\n')) == ["good day", "nice, warm"]
    assert read_items(write("a.txt", "item\nnice, warm\n")) == ["item", "nice, warm"]


@pytest.mark.parametrize("items", [["esc\x1b[31m", "=1+1", "'=x", "ls\u2028sep", "TRUE", "~"], ["3", "1", "4", "2"]])
def test_a_sheet_of_any_items_can_be_scored(cli, write, tmp_path, items):
    key = draw_best_worst(read_items(write("items.txt", "\n".join(items))), 4, 0)
    publish(lambda: key, 1, tmp_path / "record.json")
    sheet = tmp_path / key["id"] / "rater-1.xlsx"
    best = table(cli("study", "score", "best-worst", raters.fill_in(sheet, sheet, raters.alphabetical)))[0]
    assert (best["item"], best["score"]) == (max(items), "1.0")


def test_a_forms_zipped_download_is_read(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "Form.csv.zip", "w") as archive:
        archive.writestr("Form.csv", HEADER + "a,b,c,d,b,d\n")
    assert table(cli("study", "score", "best-worst", tmp_path))[0]["item"] == "b"
