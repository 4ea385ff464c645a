"""Stream the rows of a file of texts: plain text, CSV, TSV, JSON Lines, xlsx or Parquet."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from lexitone.errors import LexitoneError
from lexitone.streams import MAX_LINE_CHARACTERS, decompressed, is_file, json_text, naming, text_lines
from lexitone.tables import Row, delimited_rows, fold, is_blank, sheet_rows, text_of

TEXT_NAMES = "text,review,review text,sentence,comment,content,body,message,tweet,phrase,term,word".split(",")
# A heading that holds one of these words is a heading, and probably that of the text.
TEXT_HEADING = re.compile(
    r"\b(?:text|review|sentence|comment|message|tweet|phrase|term|word|feedback|answer|response|headline|post)s?\b"
)
PROSE = re.compile(r"[^\W\d_]\W? \S")
WORDS = re.compile(rf"{PROSE.pattern}|^[^\W\d_]{{3,}}\W*$")  # Also "Awful!", but no id or date.
SAMPLE_ROWS = 200
TABLE_SUFFIXES, JSON_SUFFIXES = (".csv", ".tsv", ".tab"), (".jsonl", ".ndjson", ".json")
LINES_HINT = "For one text a line, name the file .txt"
Record = dict[str, Any]


@dataclass
class Texts:
    columns: list[str]
    text_column: str
    records: Iterator[Record]


def from_lines(lines: Iterable[str]) -> Texts:
    return Texts(["text"], "text", ({"text": line.rstrip("\r\n")} for line in lines))


@contextmanager
def open_texts(
    path: str, column: str | None = None, sheet: str | None = None, encoding: str | None = None
) -> Iterator[Texts]:
    """`path` "-" is standard input. Errors name the file, also those that come up while the rows are read."""
    name = "standard input" if path == "-" else path
    with ExitStack() as stack:
        with naming(name):
            file = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            texts = _open(file, path, column, sheet, encoding, stack)
        texts.records = _named(texts.records, name)
        yield texts


def _named(records: Iterator[Record], name: str) -> Iterator[Record]:
    with naming(name):
        yield from records


def _open(
    file: IO[bytes], path: str, column: str | None, sheet: str | None, encoding: str | None, stack: ExitStack
) -> Texts:
    head, stream = decompressed(file)
    suffixes = {suffix.lower() for suffix in Path(path).suffixes[-2:]}
    if head.startswith((b"PAR1", b"PK\x03\x04")):
        if not is_file(stream):  # Both formats are read from their end.
            copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(stream, copy)
            stream = copy
        if head.startswith(b"PAR1"):
            return _from_records(_parquet_records(stream), column, [])
        return _from_rows(sheet_rows(stream, sheet), column)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise LexitoneError("this is an old or password-protected Office file; save it as xlsx or CSV")
    if not head and path != "-":
        raise LexitoneError("the file is empty")
    lines = text_lines(stream, encoding)
    if suffixes.intersection(JSON_SUFFIXES) or re.match(rb'\[?\s*\{\s*"', head):
        return _from_records(_json_records(lines), column, _json_keys(path, encoding))
    first = next(lines, "")
    lines = chain([first] if first else [], lines)
    # A spreadsheet's "Unicode text" is a table called .txt, and a pipe has no name at all.
    names_a_column = "\t" in first and any(_key(cell) in TEXT_NAMES for cell in first.split("\t"))
    if column or suffixes.intersection(TABLE_SUFFIXES) or names_a_column:
        return _from_rows(delimited_rows(lines), column)
    return from_lines(lines)


def _parquet_records(stream: IO[bytes]) -> Iterator[Record]:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        for batch in parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False).iter_batches(2000):
            yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise LexitoneError(f"the Parquet file is truncated or damaged ({error})") from None


def _json_records(lines: Iterator[str]) -> Iterator[Record]:
    first = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if first:
            line = json_text(line, lines, 10 * MAX_LINE_CHARACTERS)
        first = False
        try:
            parsed = json.loads(line.rstrip())
        except json.JSONDecodeError as error:
            raise LexitoneError(f"line {number + error.lineno - 1}: not valid JSON ({error.msg})") from None
        except (RecursionError, ValueError):
            raise LexitoneError(f"line {number}: the record is nested too deeply, or holds a huge number") from None
        for record in parsed if isinstance(parsed, list) else [parsed]:
            yield record if isinstance(record, dict) else {"text": record}


def _json_keys(path: str, encoding: str | None) -> list[str]:
    """A field may first appear in the last record, and the output's header must already have it."""
    if path == "-" or not Path(path).is_file():
        return []
    with Path(path).open("rb") as file:
        return list(
            {key: None for record in _json_records(text_lines(decompressed(file)[1], encoding)) for key in record}
        )


def _from_records(records: Iterator[Record], wanted: str | None, columns: list[str]) -> Texts:
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        raise LexitoneError("the file has no rows")
    columns = columns or list({key: None for record in sample for key in record})
    return Texts(columns, _text_column(columns, sample, wanted), chain(sample, records))


def _from_rows(rows: Iterator[Row], wanted: str | None) -> Texts:
    sample = list(islice(rows, SAMPLE_ROWS))
    at = _header_row([cells for _, cells in sample], wanted)
    header = [text_of(cell) for cell in sample[at][1]]
    width = max(index for index, name in enumerate(header) if name) + 1
    names = {_key(wanted)} if wanted else set(TEXT_NAMES)
    is_data = any(len(name.split()) > 5 or name.endswith((".", "!")) for name in header)
    if width == 1 and not wanted:  # Scoring a heading does less harm than losing a text.
        is_data = is_data or not (TEXT_HEADING.search(_key(header[0])) and len(header[0].split()) <= 2)
    if is_data and not names.intersection(map(_key, header)):  # No header: the first row is a text already.
        header, at = ["text"] if width == 1 else [""] * len(header), at - 1
    else:
        used = (
            index + 1 for _, cells in sample[at:] for index, cell in enumerate(cells[: len(header)]) if text_of(cell)
        )
        header = header[: max(used)]
    columns: list[str] = []
    for number, name in enumerate(header, 1):
        columns.append(unique_name(name or f"column{number}", columns))
    records = _row_records(chain(sample[at + 1 :], rows), columns)
    first = list(islice(records, SAMPLE_ROWS))
    return Texts(columns, _text_column(columns, first, wanted), chain(first, records))


def unique_name(name: str, taken: list[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _key(name: object) -> str:
    return fold(name).replace("_", " ")


def _header_row(rows: list[list[Any]], wanted: str | None) -> int:
    """The first row that names the text column, or else the first that is as full as the rows below it."""
    filled = [sum(bool(text_of(cell)) for cell in cells) for cells in rows]
    if not any(filled):
        raise LexitoneError("the file is empty")
    wide = min(2, max(filled))
    by_shape = next(at for at, count in enumerate(filled) if count >= wide and count * 2 > max(filled))
    names = {_key(wanted)} if wanted else set(TEXT_NAMES)
    last = 20 if wanted else by_shape + 3
    return next((at for at, cells in enumerate(rows[:last]) if names.intersection(map(_key, cells))), by_shape)


def _row_records(rows: Iterable[Row], columns: list[str]) -> Iterator[Record]:
    blanks = 0
    for number, cells in rows:
        if is_blank(cells):
            # In a table of one column an empty row is an empty cell, and is kept unless only such rows follow.
            blanks += len(columns) == 1
            continue
        if not is_blank(cells[len(columns) :]):
            raise LexitoneError(
                f"line {number}: {len(cells)} cells under {len(columns)} headings: an unquoted separator? {LINES_HINT}"
            )
        yield from ({columns[0]: ""} for _ in range(blanks))
        blanks = 0
        yield dict(zip(columns, chain(cells, [None] * len(columns)), strict=False))


def _text_column(columns: list[str], sample: list[Record], wanted: str | None) -> str:
    by_key = {_key(name): name for name in reversed(columns)}
    if wanted:
        if wanted in columns or _key(wanted) in by_key:
            return wanted if wanted in columns else by_key[_key(wanted)]
        raise LexitoneError(f"no column is named '{wanted}'; the columns are: {', '.join(columns)}")

    def holding(pattern: re.Pattern[str]) -> list[str]:
        cells = {name: [record.get(name) for record in sample] for name in columns}
        return [name for name in columns if any(isinstance(each, str) and pattern.search(each) for each in cells[name])]

    prose, wordy = holding(PROSE), holding(WORDS)
    named = [by_key[name] for name in TEXT_NAMES if name in by_key]
    # A column of numbers called "review" does not win over the column that holds the prose.
    for candidates in (
        [name for name in named if name in prose or name == by_key.get("text")][:1],
        [name for name in wordy if TEXT_HEADING.search(_key(name))],
        prose,
        named[:1],
        columns,
    ):
        if len(candidates) == 1:
            if candidates[0] not in named and len(wordy) > 1:
                print(f"Scoring the column '{candidates[0]}'; --column names another.", file=sys.stderr)
            return candidates[0]
        if candidates and candidates is prose:
            break
    raise LexitoneError(f"which column holds the text? Name one with --column: {', '.join(columns)}. {LINES_HINT}")
