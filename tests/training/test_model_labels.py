import re

import pytest

from lexitone.resources.labelled_sets import Labelled, Mark, tab_rows
from lexitone.training.model_labels import REAL, WRITTEN, read_written, text_hash, with_texts, without_marks
from lexitone.training.teacher_lessons import translations, without_copies


def test_marks_are_taken_out_with_their_places():
    text, marks = without_marks("{+Ana} [[rightly]] sank {-the [[so-called]] plan}.")
    assert text == "Ana rightly sank the so-called plan."
    assert [(text[start:end], kind) for start, end, kind in sorted(marks)] == [
        ("Ana", "+"),
        ("rightly", "!"),
        ("the so-called plan", "-"),
        ("so-called", "!"),
    ]


def test_the_project_holds_labels_and_none_of_their_texts():
    rows = list(tab_rows(REAL))
    assert len({row["hash"] for row in rows}) == len(rows) >= 60_000
    assert (
        sum(row["language"] != "en" for row in rows) * 2 >= len(rows)
        and sum(bool(row["marks"]) for row in rows) >= 15_000
    )
    line = re.compile(r"[0-9a-f]{16}\t[a-z-]+\t[a-z]{2,3}\t-?[0-3]\t[0-3]\t(?:none|(?:\d+:\d+[-+=!] ?)*)")
    assert all(line.fullmatch("\t".join(row.values())) for row in rows)


def test_a_label_finds_its_text_and_its_translations():
    label = {"polarity": "-2", "subjectivity": "3", "language": "en", "marks": "4:8-"}
    (row,) = with_texts({text_hash("The soup was vile."): label}, ["Other.", "The  soup was vile. "])
    assert row.marks == [Mark(4, 8, "-")] and row.votes[0] > 0.9 < row.opinion
    parallel = [Labelled(row.text, original="1"), Labelled("Die Suppe war übel.", language="de", original="1")]
    (german,) = translations([row], [*parallel, Labelled("Anders.", original="2")])
    assert (german.language, german.votes, german.marks) == ("de", row.votes, ())


@pytest.mark.parametrize("tests", ["tests/scoring/sentences.tsv", "benchmarks/kinds.tsv", "benchmarks/behaviour.tsv"])
def test_no_written_text_is_a_listed_case(tests):
    cases = {row["text"].lower() for row in tab_rows(REAL.parents[4] / tests)}
    written = [row for path in WRITTEN.values() for row in read_written(path)]
    assert len(cases) > 50 and not [row.text for row in written if row.text.lower() in cases]


def test_near_copies_of_a_benchmark_are_left_out():
    test = "We waited an hour for our table and then the soup was cold."
    rows = [Labelled(text) for text in (f"Awful! {test.upper()[10:]}", "The soup was cold.", "great")]
    assert without_copies({"a": rows}, [test, "Great!"]) == {"a": rows[1:2]}
