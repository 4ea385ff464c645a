"""Exports of surveys and other programs, and the choice of the text's column."""

import csv
import io
import json
import zipfile

import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from helpers import table
from made_up_documents import CASES, zipped
from pyarrow import parquet

import lexitone
from lexitone.cli.main import main
from lexitone.errors import LexitoneError
from lexitone.io.text_columns import text_column
from lexitone.io.texts import Layout, open_texts

TWO = ["The tutors were wonderful.", "The rooms were awful."]


def read(path, column=None):
    with open_texts(path, Layout(column)) as texts:
        return [texts.text(record) for record in texts.records]


def saved(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "column"),
    [
        *((name, "Q3") for name in ("qualtrics.csv", "qualtrics.xlsx", "qualtrics-one-header.csv")),
        ("surveymonkey.csv", "Tell us about the course"),
        ("survey.dta", "comment"),
    ],
)
def test_the_listed_exports_need_no_option(capsys, name, column):
    assert main(["score", "--fast", "--input", str(CASES / name), "--format", "csv"]) == 0
    out, err = capsys.readouterr()
    signs = [float(row["polarity"]) > 0 for row in csv.DictReader(io.StringIO(out))]
    assert signs == [True, False] * (30 if "one-header" in name else 3) and f"column '{column}'" in err


IDS = [json.dumps({"ImportId": name}) for name in ("_recordId", "QID1", "QID2_TEXT")]
ANSWERS = [["R_aBc", "Somewhat agree with it", TWO[0]], ["R_dEf", "Neither agree nor disagree", TWO[1]]]
LABELS = ["Beantwortungs-ID", "Stimmen Sie zu?", "Was meinen Sie?"]


@pytest.mark.parametrize(
    "header",
    [
        [["ResponseId", "Q1", "Q2"], LABELS, IDS],
        [["V1", "Q1", "Q2"], LABELS, [each.replace('"', "'") for each in IDS]],
        [["Course survey"], [], ["ResponseId", "Q1", "Q2"], LABELS, [], IDS],
        [["Respondent ID", *LABELS[1:]], ["", "Response", "Open-Ended Response"]],
    ],
)
@pytest.mark.parametrize(
    ("dialect", "encoding"), [({}, "utf-8"), ({"delimiter": "\t"}, "utf-16"), ({"delimiter": ";"}, "cp1252")]
)
def test_a_survey_gives_its_open_answers_also_by_their_question(write, header, dialect, encoding):
    path = write("a.csv", saved([*header, *ANSWERS], **dialect).encode(encoding))
    assert read(path) == read(path, "was meinen Sie?") == TWO


def test_a_first_respondent_is_not_taken_for_a_header(write):
    assert read(write("a.csv", saved([["ResponseId", "Q2"], ["abc", TWO[0]], ["def", TWO[1]]]))) == TWO


def test_several_questions_give_a_row_an_answer(cli, write):
    rows = [[at, "ab"[at % 2], f"It was superb, day {at}.", f"It was awful, day {at}." * bool(at)] for at in range(12)]
    path = write("a.csv", saved([["id", "shop", "liked", "disliked"], *rows]))
    assert cli("score", "--input", path, fails=True).endswith("--column: liked, disliked\n")
    out = cli("score", "--fast", "--input", path, "--column", "Liked", "--column", "disliked")
    assert [(row["id"], row["question"], row["tone"]) for row in table(out)[:4]] == [
        ("0", "liked", "positive"),
        ("0", "disliked", ""),
        ("1", "liked", "positive"),
        ("1", "disliked", "negative"),
    ]
    for data, column in ((write("scored.tsv", out), None), (path, ["liked", "disliked"])):
        comparison = lexitone.compare(data, "question", column=column, score="polarity")
        assert list(comparison.groups["mean"] > 0) == [False, True] and comparison.request.cluster == "respondent"


def test_the_listed_chat(cli):
    rows = table(cli("score", "--input", CASES / "facebook-messages.json", "--column", "messages.content"))
    assert [float(row["polarity"]) > 0 for row in rows] == [True, False] * 3 and rows[0]["sender_name"] == "Member A"


POSTS = [{"id": at, "text": "A post.", "data": {"replies": [{"id": 7, "text": text}]}} for at, text in enumerate(TWO)]


@pytest.mark.parametrize(
    ("content", "column"),
    [
        (
            "\n".join(map(json.dumps, [*POSTS, {"id": 3, "text": "Alone.", "data": {"replies": []}}])),
            "data.replies.text",
        ),
        (json.dumps({"users": [{"name": "A"}], "posts": POSTS}), "posts.data.replies.text"),
        (json.dumps({"hits": [{"doc": {"body": text}} for text in TWO]}), "hits.doc.body"),
        (json.dumps({"hits": [{"doc": {"body": text}} for text in TWO]}), "doc.body"),
    ],
)
def test_a_dotted_column_leads_through_lists(write, content, column):
    assert read(write("a.json", content), column) == TWO


@pytest.mark.parametrize(("name", "save"), [("a.sav", pyreadstat.write_sav), ("a.dta", pyreadstat.write_dta)])
def test_spss_and_stata_with_their_labels(tmp_path, name, save):
    frame = pd.DataFrame({"id": [1.0, None], "campus": [1, 2], "q1": TWO})
    labels = {"column_labels": {"q1": "Your view"}, "variable_value_labels": {"campus": {1: "North"}}}
    save(frame, str(path := tmp_path / name), **labels)
    with open_texts(path) as texts:
        assert [list(each.values()) for each in texts.records] == [[1, "North", TWO[0]], [None, 2, TWO[1]]]
    assert read(path, "your view") == TWO
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(LexitoneError, match="truncated or damaged"):
        read(path)


def test_a_workbook_with_odd_styles_and_escapes(write):
    pd.DataFrame({"review": ["Not_x000D_\ngood"]}).to_excel(file := io.BytesIO(), index=False)
    with zipfile.ZipFile(file) as book:
        parts = {name: book.read(name).replace(b"x005F_", b"") for name in book.namelist()}
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b"</fills>", b"<fill/></fills>")
    assert b"<fill/>" in parts["xl/styles.xml"] and read(write("a.xlsx", zipped(parts))) == ["Not\r\ngood"]


def test_parquet_text_stored_as_bytes(tmp_path):
    parquet.write_table(
        pa.table({"key": [b"\xff1", b"\xff2"], "text": [b"caf\xc3\xa9", b"bad"]}), tmp_path / "a.parquet"
    )
    assert read(tmp_path / "a.parquet") == ["café", "bad"]


NEVER = {
    "response": ["R_aBcDe", "R_fGhIj"],
    "message": ["ann@example.org", "bo@example.org"],
    "post": ["https://example.org/a", "https://example.org/b"],
    "comment": ["3", "12"],
    "review": ["Wednesday, 14 September 2026", "Thursday, 15 September 2026"],
    "tweet": ["Wed Oct 10 20:19:24 +0000 2018", "Thu Oct 11 20:19:24 +0000 2018"],
    "content": ["EN", "DE"],
    "text": ["T001", "T002"],
}


@pytest.mark.parametrize("name", NEVER)
def test_ids_codes_and_dates_are_never_the_text(name):
    assert text_column({name: NEVER[name], "q": ["good", "bad"]}) == "q"
    with pytest.raises(LexitoneError, match="no column holds words"):
        text_column({name: NEVER[name], "n": [1, 2]})


def test_a_repeated_choice_gives_way_to_free_text():
    assert text_column({"agreement": ["Somewhat agree", "Do not agree"] * 2, "why": TWO * 2}) == "why"
    assert text_column({"text": ["yes"] * 4, "body": TWO * 2}) == "body"
    with pytest.raises(LexitoneError, match=r"review, why$"):
        text_column({"review": ["very good", "too small"] * 2, "why": TWO * 2})


@pytest.mark.parametrize(
    "columns",
    [
        {"tweet": ["@ann", "#fail2", "so very bad"], "place": ["in the north"] * 3},
        {"q": ["2023年买的，很好用"], "n": [1]},
        {"Q2": TWO, "Q1_4_TEXT": ["nurse", ""]},
    ],
)
def test_the_text_is_found_among_lookalikes(columns):
    assert text_column(columns) == next(iter(columns))


def test_a_comment_box_beats_a_box_for_names(write):
    rows = [["Your name", "Respondent ID", "Rate us", ""], ["Open-Ended Response", "", "Response", "Please explain"]]
    assert (
        read(write("a.csv", saved([*rows, ["Joy Love", 1, "Very good", TWO[0]], ["Al Best", 2, "Poor", TWO[1]]])))
        == TWO
    )


@pytest.mark.parametrize("first", [["Respondent ID", ""], ["StartDate", "unknown"]])
def test_a_plain_table_is_no_survey(write, first):
    assert read(write("a.csv", saved([[first[0], "Comment"], [first[1], TWO[0]], ["2024-01-01", TWO[1]]]))) == TWO


def test_a_message_in_pieces(write):
    content = json.dumps(
        {"messages": [{"text": ["It is ", {"type": "bold", "text": "not"}, " good"]}, {"text": "Bad"}]}
    )
    assert read(write("a.json", content), "messages.text") == ["It is not good", "Bad"]


def test_a_services_envelope_is_not_taken_for_its_rows(cli, write):
    path = write("a.json", '{"message": "Success", "data": [{"text": "I love it"}, {"text": "This is awful"}]}')
    assert "'message' or in 'data.text'" in cli("score", "--fast", "--input", path, fails=True)
    rows = table(cli("score", "--fast", "--input", path, "--column", "data.text"))
    assert [row["tone"] for row in rows] == ["positive", "negative"]
    assert len(table(cli("score", "--fast", "--input", path, "--column", "message"))) == 1
