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
    expected = [record | lexitone.score(record["Review"]).row() for record in RECORDS]
    assert [row | {"Review": row["Review"] or ""} for row in rows] == expected


def test_standard_input_gives_a_row_a_line():
    done = subprocess.run(COMMAND, input="good, really\n\nnull\n", capture_output=True, text=True, check=True)
    rows = table(done.stdout)
    assert [row["text"] for row in rows] == ["good, really", "", "null"]
    assert rows[1] == {"text": "", "subjectivity": "", "polarity": "", "coverage": "0.0", "tone": ""}


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.csv", "id,a,b\n1,one two,three four\n", "which column"),
        ("a.csv", "a,b\none two,three four\n", "--no-header"),
        ("a.csv", "id,text\n1,fine\n2,good, really\n3,fine\n", "line 3"),
        ("a.csv", 'id,text\n1,fine\n2,"open\n', "line 3"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.csv", "", "empty"),
        ("a.xlsx", workbook()[:-40], "truncated"),
        ("a.txt", "a" * 10_000_001, "longer than"),
    ],
    ids=range(9),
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
    monkeypatch.setattr("lexitone.io.sorting.SORT_CHUNK_ROWS", 2)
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
    (row,) = records(cli("score", "not good", "--fast", "--explain", "--format", "jsonl"))
    assert [(word["word"], word["role"]) for word in row["words"]] == [("not", "negation"), ("good", "word")]
    assert sum(word["part"] for word in row["words"]) == pytest.approx(row["polarity"], abs=2e-4)


def test_a_terminal_gets_a_coloured_table_and_none_of_the_texts_escapes():
    reader, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, "awful \x1b[2J", "--explain", "--fast"],
        stdout=terminal,
        check=True,
        env=os.environ | {"NO_COLOR": "", "TERM": "xterm"},
    )
    shown = os.read(reader, 9999).decode()
    assert "31mawful[-0." in shown and "\x1b[2J" not in shown and "\t" not in shown


@pytest.mark.parametrize("text", ["It broke.They refunded me.", "So dull!Never again."])
def test_a_missing_space_still_ends_a_sentence(cli, text):
    rows = records(cli("score", text, "--by-sentence", "--format", "jsonl"))
    assert len(rows) == 2 and all(text[row["start"] : row["end"]] == row["sentence"] for row in rows)


def test_by_sentence_does_not_repeat_the_text(cli, write):
    path = write("long.txt", "it was a small gem . " * 1000)
    assert len(cli("score", "--input", path, "--by-sentence", "--fast")) < 5 * path.stat().st_size


def test_names_of_files_are_not_scored(cli, write):
    write("a.txt", "x"), write("b.txt", "x")
    assert "--documents" in cli("score", "a.txt", "b.txt", fails=True)


@pytest.mark.parametrize("spelling", ["y.txt", "./link.txt", "-"])
def test_the_output_cannot_be_the_input(write, tmp_path, spelling):
    path = write("y.txt", "good\n")
    (tmp_path / "link.txt").symlink_to(path)
    with path.open("a") as out, path.open() as source:
        command = [*COMMAND, "--input", spelling]
        done = subprocess.run(command, stdin=source, stdout=out, stderr=subprocess.PIPE, cwd=tmp_path, timeout=60)
    assert b"both the input and the output" in done.stderr and path.read_text() == "good\n"


def piped(text, *options):
    return subprocess.run([*COMMAND, "--fast", *options], input=text, capture_output=True, text=True)


def test_a_piped_table_is_a_table():
    assert [row["review"] for row in table(piped('id,review\n1,"Good, really"\n2,Awful\n').stdout)] == [
        "Good, really",
        "Awful",
    ]
    assert [row["text"] for row in table(piped("good, really\nbad, sadly\n").stdout)] == ["good, really", "bad, sadly"]
    assert "--no-header" in piped("1,Great phone\n2,Awful thing\n").stderr
    assert len(table(piped("1,Great phone\n2,Awful thing\n", "--lines").stdout)) == 2


def test_a_piped_field_that_comes_late_is_kept():
    rows = table(piped('{"text": "good"}\n' * 300 + '{"text": "bad", "late": 7}\n').stdout)
    assert len(rows) == 301 and rows[-1]["late"] == "7"


def test_a_carriage_return_neither_cuts_a_row_nor_starts_a_formula(cli, write):
    output = cli("score", "--input", write("a.jsonl", '{"text":"nice\\r=1+1"}\n{"text":"bad"}\n'), "--format", "csv")
    assert [row[0] for row in csv.reader(io.StringIO(output, newline=""))] == ["text", "nice\r=1+1", "bad"]


def test_no_escape_code_reaches_an_error(cli, write):
    path = write("a.csv", "id,a\x1b[2Jb,c\x1b]0;x\x07\n1,some text,more text\n")
    assert not {"\x1b", "\x07"} & set(cli("score", "--input", path, fails=True))


def test_the_word_model_refuses_a_file_in_another_language(cli, write):
    path = write("a.txt", "Die Regierung war nicht gut.\nDas ist ein sehr schönes Haus.\n")
    assert "mostly in German" in cli("score", "--fast", "--input", path, fails=True)
    assert "Cyrillic" in cli("score", "--fast", "--input", write("b.txt", "Это очень плохо\n"), fails=True)
    assert [row["tone"] for row in table(cli("score", "--input", path))] == ["negative", "positive"]


def test_many_rows_keep_their_order_on_every_core(write):
    texts = [f"{('good', 'bad')[number % 3 > 0]} {number % 7000}" for number in range(15_000)]
    rows = table(piped("\n".join(texts), "--lines").stdout)
    assert [(row["text"], row["tone"] == "positive") for row in rows] == [(text, "good" in text) for text in texts]
