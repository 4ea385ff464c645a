import csv
import gzip
import io
import json
import os
import pty
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pytest
from helpers import table
from pyarrow import parquet

import lexitone

ROWS = [["007", "A lovely café, really", "5"], ["008", "", "3"], ["009", 'It was "awful"\nand cold', "1"]]
HEADER = ["id", "Review", "stars"]
COMMAND = [sys.executable, "-m", "lexitone", "score"]


def delimited(separator, above=""):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows([HEADER, *ROWS])
    return above + file.getvalue()


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Reviews of May"], [], HEADER, *ROWS]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def parquet_file():
    file = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(RECORDS), file)
    return file.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FILES = {
    "plain.csv": delimited(","),
    "excel.csv": delimited(",").encode("utf-8-sig"),
    "german.csv": delimited(";").encode("cp1252"),
    "hinted.CSV": delimited(";", "sep=;\r\n"),
    "titled.csv": delimited(",", "Reviews of May,,\r\n,,\r\n"),
    "unicode.tsv": delimited("\t").encode("utf-16"),
    "unicode-text.txt": delimited("\t").encode("utf-16"),
    "packed.csv.gz": gzip.compress(delimited(",").encode()),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps(RECORDS, indent=1),
    "book.xlsx": workbook(),
    "table.parquet": parquet_file(),
}


def records(output):
    return list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize("name", FILES)
def test_rows_order_and_columns_are_kept(cli, write, name):
    rows = records(cli("score", "--input", write(name, FILES[name]), "--format", "jsonl"))
    expected = [record | lexitone.score(record["Review"])._asdict() for record in RECORDS]
    assert [row | {"Review": row["Review"] or ""} for row in rows] == expected


def test_standard_input_gives_a_row_a_line():
    done = subprocess.run(COMMAND, input="good, really\n\nnull\n", capture_output=True, text=True, check=True)
    rows = table(done.stdout)
    assert [row["text"] for row in rows] == ["good, really", "", "null"]
    assert rows[1] == {"text": "", "subjectivity": "", "polarity": "", "coverage": "0.0"}


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.csv", "a,b\none two,three four\n", "which column"),
        ("a.csv", "id,text\n1,fine\n2,good, really\n3,fine\n", "line 3"),
        ("a.csv", 'id,text\n1,fine\n2,"open\n', "line 3"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.csv", "", "empty"),
        ("a.xlsx", workbook()[:-40], "truncated"),
        ("a.txt", "a" * 10_000_001, "longer than"),
    ],
    ids=range(8),
)
def test_bad_input_names_the_file_and_the_place(cli, write, name, content, problem):
    error = cli("score", "--input", write(name, content), fails=True)
    assert name in error and problem in error and error.count("\n") == 1


@pytest.mark.parametrize("heading", ["", "text\n", "Customer feedback\n"])
def test_one_column_loses_no_text(cli, write, heading):
    rows = table(cli("score", "--input", write("a.csv", f"{heading}Great phone\nTerrible battery life\n")))
    assert [next(iter(row.values())) for row in rows] == ["Great phone", "Terrible battery life"]


def test_the_column_is_found_by_its_heading_before_its_content(cli, write):
    path = write("a.csv", "Review id,Product description,Feedback given\nr1,A fine wooden table,Awful\n")
    assert float(table(cli("score", "--input", path))[0]["polarity"]) < -0.4


def test_slips_are_not_scored_silently(cli, write):
    write("own.csv", "term,polarity,subjectivty\nsick,0.8,0.9\n")
    assert "put --input before" in cli("score", "own.csv", fails=True)
    assert "did you mean 'subjectivity'" in cli("score", "sick", "--words", "own.csv", fails=True)


def test_a_formula_stays_text_in_csv(cli):
    assert cli("score", "=1+1 awful", "--format", "csv").splitlines()[1].startswith("'=1+1 awful,")


def test_a_column_named_like_a_score_is_not_lost(cli, write):
    (row,) = table(cli("score", "--input", write("a.csv", "text,polarity\nawful,mine\n")))
    assert row["input_polarity"] == "mine" and float(row["polarity"]) < 0


def test_sorting_spills_to_disk_and_puts_unscored_rows_last(cli, monkeypatch):
    monkeypatch.setattr("lexitone.model.batch.SORT_CHUNK_ROWS", 2)
    texts = ["zxqv", "table", "superb", "awful", "good"]
    assert [
        row["text"] for row in table(cli("score", *texts, "--sort", "polarity"))
    ] == "awful table good superb zxqv".split()
    assert table(cli("score", *texts, "--sort", "subjectivity"))[0]["text"] == "table"
    assert table(cli("score", *texts, "--sort", "polarity", "--descending"))[0]["text"] == "superb"


def test_by_sentence(cli):
    rows = records(
        cli("score", "It was superb, e.g. the food! then it was awful.", "--by-sentence", "--format", "jsonl")
    )
    assert [(row["sentence_number"], row["polarity"] > 0) for row in rows] == [(1, True), (2, False)]


def test_explain_gives_each_part(cli):
    (row,) = records(cli("score", "not good", "--explain", "--format", "jsonl"))
    assert [(word["word"], word["role"]) for word in row["words"]] == [("not", "negation"), ("good", "word")]
    assert sum(word["part"] for word in row["words"]) == pytest.approx(row["polarity"], abs=2e-4)


def test_a_terminal_gets_a_coloured_table_and_none_of_the_texts_escapes():
    reader, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, "awful \x1b[2J", "--explain"], stdout=terminal, check=True, env=os.environ | {"NO_COLOR": ""}
    )
    shown = os.read(reader, 9999).decode()
    assert "31mawful[-0." in shown and "\x1b[2J" not in shown and "\t" not in shown
