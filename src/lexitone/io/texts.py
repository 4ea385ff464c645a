"""Stream the rows of a file of texts: plain text, CSV, TSV, JSON, xlsx or Parquet."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, heading_key, is_blank, is_prose, text_of, used_width
from lexitone.io.delimited import Dialect, delimited_rows, find_dialect
from lexitone.io.files import PathLike
from lexitone.io.headings import find_column, has_header, is_usual_heading, names_text, text_column, title_rows
from lexitone.io.lines import require_encoding, text_lines, unmarked
from lexitone.io.records import MAX_DOCUMENT_BYTES, Record, json_records, parquet_columns, parquet_records
from lexitone.io.streams import naming, peek, seekable
from lexitone.io.tables import PARQUET, STANDARD_INPUT, ZIP, Source, open_source, shown_name

SAMPLE_ROWS = 200
MAX_NESTING = 4
TABLE_SUFFIXES, JSON_SUFFIXES = {".csv", ".tsv", ".tab"}, {".jsonl", ".ndjson", ".json"}
JSON_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"[^"]*"\s*[,\]]')
SCORE_COLUMNS = {"subjectivity", "polarity"}
LINES_HINT = "For one text a line, add --lines"


@dataclass(frozen=True)
class Layout:
    """What the user has said about a file. The rest is taken from its shape."""

    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    lines: bool = False
    other_columns: Sequence[str] = ()  # Those named for another purpose, such as the labels.
    may_lack_text: bool = False  # Then a table of scores is enough.


@dataclass
class Texts:
    columns: list[str]
    text_column: str  # With dots, the path to a field inside another.
    records: Iterator[Record]

    def find(self, wanted: str) -> str:
        """The name of a column as the table spells it, or the path to a field inside one."""
        is_path = wanted not in self.columns and "." in wanted and wanted.split(".")[0] in self.columns
        return wanted if is_path else find_column(wanted, self.columns)

    def value(self, record: Record, column: str) -> Any:
        return record[column] if column in record else _flattened(record).get(column)

    def text(self, record: Record) -> str:
        value = self.value(record, self.text_column)
        return value if isinstance(value, str) else "" if value is None or value != value else str(value)


def from_lines(lines: Iterable[str]) -> Texts:
    return Texts(["text"], "text", ({"text": line.rstrip("\r\n")} for line in lines))


@contextmanager
def open_texts(path: PathLike, layout: Layout = Layout()) -> Iterator[Texts]:
    """`path` "-" is standard input. Errors name the file, also those that come up while the rows are read."""
    require_encoding(layout.encoding)
    with open_source(path) as source, ExitStack() as stack:
        with naming(shown_name(path)):
            if not source.head and path != STANDARD_INPUT:
                raise LexitoneError("the file is empty")
            texts = _open(source, layout, stack)
        texts.records = _named(texts.records, shown_name(path))
        yield texts


def _named(records: Iterator[Record], name: str) -> Iterator[Record]:
    with naming(name):
        yield from records


def _open(source: Source, layout: Layout, stack: ExitStack) -> Texts:
    if source.head.startswith(PARQUET):
        return from_records(parquet_columns(source.stream), parquet_records(source.stream), layout)
    if source.head.startswith(ZIP):
        from lexitone.io.workbook import Sheet

        sheet = Sheet(source.stream, layout.sheet)
        return _from_rows(sheet.rows(), layout, sheet.width)
    head, stream = peek(unmarked(source.stream, layout.encoding))
    if layout.lines:
        return from_lines(text_lines(stream))
    if source.suffixes & JSON_SUFFIXES or (JSON_START.match(head) and not source.suffixes & TABLE_SUFFIXES):
        stream = stack.enter_context(seekable(stream))
        start = stream.tell()

        def records() -> Iterator[Record]:
            stream.seek(start)
            return json_records(text_lines(stream, limit=MAX_DOCUMENT_BYTES), names_text)

        # A field may first appear in the last record, and the output's header must already have it.
        return from_records(list({name: None for record in records() for name in record}), records(), layout)
    dialect, lines = find_dialect(text_lines(stream))
    is_declared = source.suffixes & TABLE_SUFFIXES or layout.column or layout.other_columns or layout.header is not None
    if is_declared:
        return _from_rows(delimited_rows(lines, dialect), layout)
    if dialect.separator and not dialect.spaced and dialect.fit > 0.8:
        return _from_undeclared(lines, dialect, layout)
    return from_lines(lines)


def _from_undeclared(lines: Iterator[str], dialect: Dialect, layout: Layout) -> Texts:
    """A pipe or a .txt file whose lines all have the same separators. With a header it is a table."""
    rows = delimited_rows(lines, dialect)
    sample = list(islice(rows, SAMPLE_ROWS))
    first, *body = sample[title_rows(sample) :]
    if not has_header(first.cells, body, ()):
        raise LexitoneError(f"is this a table? If so, add --header or --no-header. {LINES_HINT}")
    return _from_rows(chain(sample, rows), layout)


def _flattened(record: Record, depth: int = 0) -> Record:
    flat: Record = {}
    for name, value in record.items():
        if isinstance(value, dict) and depth < MAX_NESTING:
            flat |= {f"{name}.{inner}": each for inner, each in _flattened(value, depth + 1).items()}
        else:
            flat[name] = value
    return flat


def from_records(columns: list[str], records: Iterator[Record], layout: Layout) -> Texts:
    if not columns:
        raise LexitoneError("the file has no rows")
    sample = list(islice(records, SAMPLE_ROWS))
    flat = list(map(_flattened, sample))
    names = list(dict.fromkeys(chain(columns, *flat)))
    if layout.column:
        chosen = find_column(layout.column, names)
    else:
        taken = [find_column(name, names) for name in layout.other_columns]
        nested = {name for record in sample for name, value in record.items() if isinstance(value, dict)}
        free = [name for name in names if name not in taken and name not in nested]
        if layout.may_lack_text and SCORE_COLUMNS.intersection(map(heading_key, free)):
            prose = [name for name in free if any(is_prose(record.get(name)) for record in flat)]
            if not (
                free := list(filter(names_text, free)) or [name for name in prose if name not in ("file", "folder")]
            ):
                return Texts(columns, "", chain(sample, records))
        if not free:
            raise LexitoneError("no column is left to hold the text")
        chosen = text_column({name: [record.get(name) for record in flat] for name in free})
    return Texts(columns, chosen, chain(sample, records))


def _from_rows(rows: Iterator[Row], layout: Layout, widest: Callable[[int], int] | None = None) -> Texts:
    """`widest` gives a sheet's width. In delimited text, a cell beyond the header is a slip and not a note."""
    sample = list(islice(rows, SAMPLE_ROWS))
    sample = sample[0 if layout.header is False else title_rows(sample) :]
    first = sample[0].cells
    reach = max(used_width(row.cells) for row in sample)
    width = widest(reach) if widest else min(reach, len(first)) or 1
    first = [*first, *[None] * width][:width]
    header = layout.header
    if header is None:
        named = [*filter(None, [layout.column]), *layout.other_columns]
        header = has_header(first[: max(used_width(first), 2)] if width > 1 else first, sample[1:], named)
    if header is None:
        raise LexitoneError(
            f"line {sample[0].number}: is this row a header? If so, add --header, or name the text's heading with "
            f"--column; if not, add --no-header. {LINES_HINT}"
        )
    if not header and width == 1 and layout.header is None and _has_title(sample):
        sample, first, header = sample[2:], sample[2].cells[:1], True
    columns: list[str] = []
    for number, name in enumerate(first if header else ["text"] if width == 1 else [""] * width, 1):
        columns.append(unique_name(text_of(name) or f"column{number}", columns))
    return from_records(columns, _row_records(chain(sample[header:], rows), columns), layout)


def _has_title(sample: list[Row]) -> bool:
    """In one column, only a gap and then a usual heading show that the first row was a title."""
    heading = next(iter(sample[2].cells), "") if len(sample) > 3 and is_blank(sample[1].cells) else ""
    return is_usual_heading(heading) and names_text(heading)


def unique_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def output_names(kept: Sequence[str], added: Sequence[str]) -> dict[str, str]:
    """What the output calls each kept column. One that is named like an added one gets "input_" before its name."""
    return {name: unique_name(f"input_{name}", kept) if name in added else name for name in kept}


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
