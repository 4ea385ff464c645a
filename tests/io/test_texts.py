"""Files as people really save them: every row is kept and the right column is scored, or there is a message."""

import csv
import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.errors import LexitoneError
from lexitone.io.texts import Layout, open_texts

TWO = ["Great phone", "Awful thing"]
FRAME = pd.DataFrame({"review": TWO, "stars": [5, 1]})


def read(path, **layout):
    with open_texts(path, Layout(**layout)) as texts:
        return [texts.text(record) for record in texts.records]


def workbook(*sheets, change=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def hide_first(book):
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,type,opinion\n1,review,Great phone\n2,text,Awful thing\n"),
        ("a.csv", "term,student feedback\nFall 2023,Great phone\nSpring 2024,Awful thing\n"),
        (
            "a.csv",
            "word,what they said\nphone,Great phone\nthing,Awful thing\n".replace("word", "id,word")
            .replace("\np", "\n1,p")
            .replace("\nt", "\n2,t"),
        ),
        ("a.csv", "1,Great phone\n2,Awful thing\n"),
        ("a.csv", "2024-01-01;Great phone\n2024-01-02;Awful thing\n"),
        ("a.csv", "No.,Feedback\n1,Great phone\n2,Awful thing\n"),
        (
            "a.csv",
            "Timestamp,What did you think of our service today?\n2024-01-01,Great phone\n2024-01-02,Awful thing\n",
        ),
        ("a.csv", "Nr.;Please tell us all that you thought of it.\n1;Great phone\n2;Awful thing\n"),
        ("a.csv", "Customer reviews, March 2024\n\nid,opinion\n1,Great phone\n2,Awful thing\n"),
        ("a.csv", "Reviews, by shop\nid,opinion\n1,Great phone\n2,Awful thing\n"),
        ("a.csv", "id,opinion\n\n1,Great phone\n\n2,Awful thing\n"),
        ("a.csv", ",said\n0,Great phone\n1,Awful thing\n"),
        ("a.csv", pd.Series(TWO).to_csv()),
        ("a.csv", 'id, review\n1, "Great phone"\n2, Awful thing\n'),
        ("a.csv", "My reviews\n\nreview\nGreat phone\nAwful thing\n"),
        ("a.csv", "name,review\rAnn,Great phone\rBob,Awful thing\r"),
        ("a.txt", "id\tname\tfeedback\r\n1\tJoy Love\tGreat phone\r\n2\tAl Best\tAwful thing\r\n".encode("utf-16")),
        ("a.txt", "id,review\n1,Great phone\n2,Awful thing\n"),
        ("a.jsonl", "".join(json.dumps({"user": "Joy Love", "review": {"text": text}}) + "\n" for text in TWO)),
        *(("a.json", FRAME.to_json(orient=orient)) for orient in ("columns", "index", "split", "records", "table")),
        ("a.json", json.dumps(FRAME.to_dict("list"))),
        ("a.json", json.dumps({"reviews": [{"text": text} for text in TWO], "source": "My shop"}, indent=1)),
        ("a.json", json.dumps({"data": {"items": [{"body": text} for text in TWO]}, "ok": True})),
        ("a.json.gz", gzip.compress(json.dumps([{"text": text, "x": "a" * 6_000_000} for text in TWO]).encode())),
        ("a.xlsx", workbook([["Lookup"], ["Very good"]], [["review"], *zip(TWO)], change=hide_first)),
        ("a.xlsx", workbook([["id", "review"], [1, TWO[0], None, "a note"], [2, TWO[1]]])),
        ("Form.csv.zip", zipped("Form.csv", FRAME.to_csv(index=False))),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_the_texts_are_found(write, name, content):
    assert read(write(name, content)) == TWO


@pytest.mark.parametrize(
    "texts",
    [
        ["No comment", "bad service", "ugly"],
        ["good", "bad", "word", "ugly"],
        ["Great review", "fine"],
        ["Good, but slow", "Awful", "Fine"],
    ],
)
def test_one_column_keeps_its_first_text(write, texts):
    assert read(write("a.csv", "\n".join(texts))) == texts


@pytest.mark.parametrize(
    ("content", "option", "layout"),
    [
        ("Ann,Great phone\nBob,Awful thing\n", "--no-header", {"header": False}),
        ("who,said\nAnn,Great phone\nBob,Awful thing\n", "--header", {"header": True}),
        ("id,review,comment\n1,Great phone,We thank you\n2,Awful thing,So sorry\n", "--column", {"column": "Review"}),
    ],
)
def test_two_plausible_readings_name_the_option_that_settles_it(write, content, option, layout):
    with pytest.raises(LexitoneError, match=option):
        read(write("a.csv", content))
    assert read(write("a.csv", content), **layout) == TWO


@pytest.mark.parametrize("padding", range(4))
def test_utf8_is_read_wherever_a_character_falls(write, padding):
    lines = ["x" * (padding + 1), *["I don’t like the café at all"] * 40_000]
    assert read(write("a.txt", "\n".join(lines))) == lines


def test_one_row_in_windows_1252_garbles_no_other(write):
    content = b"id,review\n" + "1,don’t like the café\n".encode() * 50_000 + "2,naïve one\n".encode("cp1252")
    assert read(write("a.csv", content)) == ["don’t like the café"] * 50_000 + ["naïve one"]


@pytest.mark.parametrize(
    ("text", "encoding"), [("очень плохо", "cp1251"), ("とても良い", "shift_jis"), ("非常好的电影", "gbk")]
)
def test_another_encoding_is_never_garbled(write, text, encoding):
    path = write("a.csv", f"id,review\n1,{text}\n".encode(encoding))
    with pytest.raises(LexitoneError, match=r"line 2.*--encoding"):
        read(path)
    assert read(path, encoding=encoding) == [text]


def test_a_cell_of_many_lines_stays_one(write):
    assert read(write("a.tsv", 'id\treview\n1\t"' + "good thing\n" * 2000 + '"\n2\tbad one\n')) == [
        "good thing\n" * 2000,
        "bad one",
    ]


def test_a_workbooks_cells_are_as_its_user_sees_them(write):
    def pad(book):
        book.active["A2"].number_format = "00000"

    rows = [["id", "day", "at", "review"], [123, datetime.date(2024, 3, 5), datetime.datetime(2024, 3, 5, 9), TWO[0]]]
    with open_texts(write("a.xlsx", workbook(rows, change=pad))) as texts:
        assert list(map(str, next(texts.records).values())) == ["00123", "2024-03-05", "2024-03-05 09:00:00", TWO[0]]


def test_a_note_far_down_beside_a_table_is_kept(write):
    rows = [["id", "review"], *[[1, TWO[0]]] * 300, [2, TWO[1], None, "a note"]]
    with open_texts(write("a.xlsx", workbook(rows))) as texts:
        assert list(texts.records)[-1] == {"id": 2, "review": TWO[1], "column3": None, "column4": "a note"}


def test_a_formula_gives_its_saved_value_or_a_message(write):
    content = workbook([["id", "review"], [1, '="Great "&"phone"']])
    with pytest.raises(LexitoneError, match="cell B2: the formula has no saved value"):
        read(write("a.xlsx", content))
    with zipfile.ZipFile(io.BytesIO(content)) as unsaved, zipfile.ZipFile(path := write("b.xlsx", b""), "w") as saved:
        for name in unsaved.namelist():
            part = unsaved.read(name).replace(b'<c r="B2">', b'<c r="B2" t="str">')
            saved.writestr(
                name,
                part.replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>").replace(b"<v/>", b"<v>Great phone</v>"),
            )
    assert read(path) == TWO[:1]


WORDS = st.sampled_from("good bad review text id phone é , ; \" ' | \n 12 No. - =A1".split(" "))
PROSE = st.lists(WORDS, max_size=6).map(lambda words: " ".join(["It was", *words, "so"]))
OTHERS = {
    "id": st.integers(0, 999).map(str),
    "day": st.dates().map(str),
    "kind": st.sampled_from(["review", "text", "a"]),
}


@st.composite
def tables(draw):
    heading = draw(st.sampled_from(["text", "Review", "opinion", "What did you think?", "said"]))
    columns = {name: OTHERS[name] for name in draw(st.sets(st.sampled_from(sorted(OTHERS)), min_size=1))} | {
        heading: PROSE
    }
    names = draw(st.permutations(sorted(columns)))
    return pd.DataFrame(
        draw(st.lists(st.tuples(*map(columns.get, names)), min_size=1, max_size=8)), columns=names
    ), heading


def with_csv_module(frame, path, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([frame.columns, *frame.to_numpy()])


WRITERS = [
    (".csv", lambda frame, path: frame.to_csv(path, index=False)),
    (".csv", lambda frame, path: frame.to_csv(path)),
    (".csv", lambda frame, path: frame.to_csv(path, index=False, sep=";", encoding="cp1252", lineterminator="\r\n")),
    (".csv", lambda frame, path: frame.to_csv(path, index=False, encoding="utf-8-sig")),
    (".txt", lambda frame, path: frame.to_csv(path, index=False, sep="\t", encoding="utf-16")),
    (".csv", lambda frame, path: with_csv_module(frame, path, quoting=csv.QUOTE_ALL)),
    (".tsv", lambda frame, path: with_csv_module(frame, path, dialect="excel-tab")),
    (".xlsx", lambda frame, path: frame.to_excel(path, index=False)),
    (".json", lambda frame, path: frame.to_json(path)),
    (".jsonl", lambda frame, path: frame.to_json(path, orient="records", lines=True)),
    (".parquet", lambda frame, path: frame.to_parquet(path)),
]


@pytest.mark.parametrize(("suffix", "save"), WRITERS)
@given(tables())
def test_any_table_comes_out_unchanged(tmp_path_factory, suffix, save, drawn):
    frame, heading = drawn
    save(frame, path := tmp_path_factory.getbasetemp() / f"drawn{suffix}")
    try:
        with open_texts(path) as texts:
            column, records = texts.text_column, list(texts.records)
    except LexitoneError as error:
        # Only a table of words alone, under headings that say nothing, may need an option.
        assert "--header" in str(error) and set(frame.columns) <= {
            "kind",
            "said",
            "What did you think?",
            "text",
            "Review",
        }
        return
    assert column == heading
    assert [[record[name] for name in frame.columns] for record in records] == frame.to_numpy().tolist()
