import csv
from collections import Counter

import pytest
from helpers import table
from hypothesis import given
from hypothesis import strategies as st

from lexitone.ratings import read_ratings
from lexitone.studies.best_worst import draw_best_worst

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
