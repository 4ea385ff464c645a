"""Stream the rows of a file of texts: plain text, CSV, TSV, JSON, xlsx, Parquet, SPSS or Stata."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import heading_key, is_prose
from lexitone.io.delimited import Dialect, delimited_rows, find_dialect
from lexitone.io.file_kinds import FileKind, file_kind
from lexitone.io.files import PathLike
from lexitone.io.headings import find_column, has_header, names_text, title_rows
from lexitone.io.json_tables import JSON_START, json_table
from lexitone.io.lines import require_encoding, text_lines, unmarked
from lexitone.io.records import Record, parquet_records, parquet_shape
from lexitone.io.statistics_files import is_statistics_file, statistics_table
from lexitone.io.streams import naming, peek, seekable
from lexitone.io.table_rows import LINES_HINT, SAMPLE_ROWS, Table, from_rows, unique_name
from lexitone.io.tables import PARQUET, STANDARD_INPUT, ZIP, Source, open_source, shown_name
from lexitone.io.text_columns import DOCUMENT_COLUMNS, plausible_columns, text_column

MAX_NESTING = 4
TABLE_SUFFIXES, JSON_SUFFIXES = {".csv", ".tsv", ".tab"}, {".jsonl", ".ndjson", ".json"}
SCORE_COLUMNS = {"subjectivity", "polarity"}
ANSWER_COLUMNS = ("respondent", "question", "text")


@dataclass(frozen=True)
class Layout:
    """What the user has said about a file. The rest is taken from its shape."""

    column: str | Sequence[str] | None = None  # With several, each of their cells gets a row.
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    lines: bool = False
    other_columns: Sequence[str] = ()  # Those named for another purpose, such as the labels.
    may_lack_text: bool = False  # Then a table of scores is enough.

    @property
    def text_columns(self) -> list[str]:
        return [self.column] if self.column and isinstance(self.column, str) else list(self.column or ())

    @property
    def named(self) -> list[str]:
        return [*self.text_columns, *self.other_columns]


@dataclass
class Texts:
    columns: list[str]
    text_column: str  # With dots, the path to a field inside another.
    records: Iterator[Record]
    aliases: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()  # What was chosen for the user.
    expected_rows: Callable[[], int | None] | None = None  # For showing progress.

    def find(self, wanted: str) -> str:
        """The name of a column as the table spells it, or the path to a field inside one."""
        is_path = (
            wanted not in (*self.columns, *self.aliases) and "." in wanted and wanted.split(".")[0] in self.columns
        )
        return wanted if is_path else find_column(wanted, self.columns, self.aliases)

    def value(self, record: Record, column: str) -> Any:
        return record[column] if column in record else _flattened(record).get(column)

    def text(self, record: Record) -> str:
        value = self.value(record, self.text_column)
        if isinstance(value, list):  # Telegram cuts a message at each link or change of style.
            return " ".join(str(each.get("text", "") if isinstance(each, dict) else each).strip() for each in value)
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
        records = _Counted(texts.records, shown_name(path))
        texts.records, known = iter(records), texts.expected_rows
        texts.expected_rows = known or (
            lambda: round(records.count / share) if (share := source.share_read()) else None
        )
        yield texts


class _Counted:
    def __init__(self, records: Iterator[Record], name: str) -> None:
        self.records, self.name, self.count = records, name, 0

    def __iter__(self) -> Iterator[Record]:
        with naming(self.name):
            for record in self.records:
                self.count += 1
                yield record


def _open(source: Source, layout: Layout, stack: ExitStack) -> Texts:
    if source.head.startswith(PARQUET):
        columns, size = parquet_shape(source.stream)
        return from_table(Table(columns, parquet_records(source.stream), size=size), layout)
    if is_statistics_file(source.head):
        return from_table(statistics_table(source.head, stack.enter_context(seekable(source.stream))), layout)
    if source.head.startswith(ZIP):
        from lexitone.io.workbook import Sheet

        sheet = Sheet(source.stream, layout.sheet)
        return from_table(
            from_rows(sheet.rows(), layout.header, layout.named, sheet.width)._replace(size=sheet.recorded_rows), layout
        )
    head, stream = peek(unmarked(source.stream, layout.encoding))
    if layout.lines:
        return from_lines(text_lines(stream))
    _require_no_document(file_kind(source.name, head))
    if source.suffixes & JSON_SUFFIXES or (JSON_START.match(head) and not source.suffixes & TABLE_SUFFIXES):
        return from_table(json_table(stack.enter_context(seekable(stream)), layout.text_columns), layout)
    dialect, lines = find_dialect(text_lines(stream))
    if source.suffixes & TABLE_SUFFIXES or layout.named or layout.header is not None:
        return from_table(from_rows(delimited_rows(lines, dialect), layout.header, layout.named), layout)
    if dialect.separator and not dialect.spaced and dialect.fit > 0.8:
        return from_table(_undeclared_table(lines, dialect), layout)
    return from_lines(lines)


def _require_no_document(kind: FileKind | None) -> None:
    if kind and kind not in (FileKind.TEXT, FileKind.TABLE):
        advice = "" if kind in (FileKind.OTHER, FileKind.PICTURE) else "; score it with --documents"
        raise LexitoneError(f"this is {kind.value}{advice}. {LINES_HINT}")


def _undeclared_table(lines: Iterator[str], dialect: Dialect) -> Table:
    """A pipe or a .txt file whose lines all have the same separators. With a header it is a table."""
    rows = delimited_rows(lines, dialect)
    sample = list(islice(rows, SAMPLE_ROWS))
    first, *body = sample[title_rows(sample) :]
    if not has_header(first.cells, body, ()):
        raise LexitoneError(f"is this a table? If so, add --header or --no-header. {LINES_HINT}")
    return from_rows(chain(sample, rows), None, ())


def _flattened(record: Record, depth: int = 0) -> Record:
    flat: Record = {}
    for name, value in record.items():
        if isinstance(value, dict) and depth < MAX_NESTING:
            flat |= {f"{name}.{inner}": each for inner, each in _flattened(value, depth + 1).items()}
        else:
            flat[name] = value
    return flat


def from_table(table: Table, layout: Layout) -> Texts:
    if not table.columns:
        raise LexitoneError("the file has no rows")
    sample = list(islice(table.records, SAMPLE_ROWS))
    texts, flat = Texts(table.columns, "", chain(sample, table.records), table.aliases), list(map(_flattened, sample))
    if table.size:
        texts.expected_rows = lambda: (table.size or 0) * max(len(layout.text_columns), 1)
    names = list(dict.fromkeys(chain(table.columns, *flat)))
    if asked := list(dict.fromkeys(find_column(name, names, table.aliases) for name in layout.text_columns)):
        texts.text_column = asked[0]
        return texts if len(layout.text_columns) == 1 else _answers(texts, asked)
    taken = {find_column(name, names, table.aliases) for name in layout.other_columns}
    taken |= {name for record in sample for name, value in record.items() if isinstance(value, dict)}
    taken |= set(table.choices)
    taken |= set(DOCUMENT_COLUMNS if set(DOCUMENT_COLUMNS) <= set(names) else ())
    free = {name: [record.get(name) for record in flat] for name in names if name not in taken}
    if layout.may_lack_text and SCORE_COLUMNS.intersection(map(heading_key, set(names) - taken)):
        free = {name: cells for name, cells in free.items() if names_text(name) or any(map(is_prose, cells))}
        if set(plausible_columns(free)) <= {"file", "folder"}:
            return texts
    if not free:
        raise LexitoneError("no column is left to hold the text")
    texts.text_column = "text" if names == ["text"] else text_column(free)
    texts.notes = [f"The text is in the column '{texts.text_column}'."] * (len(names) > 1)
    return texts


def _answers(texts: Texts, questions: Sequence[str]) -> Texts:
    """A row for each answer, an empty one too."""
    names = output_names([name for name in texts.columns if name not in questions], ANSWER_COLUMNS)

    def records() -> Iterator[Record]:
        for number, record in enumerate(texts.records, 1):
            kept = {names[name]: value for name, value in record.items() if name in names}
            for question in questions:
                yield kept | dict(zip(ANSWER_COLUMNS, (number, question, texts.value(record, question)), strict=True))

    aliases = {alias: names[name] for alias, name in texts.aliases.items() if name in names}
    return Texts([*names.values(), *ANSWER_COLUMNS], "text", records(), aliases, expected_rows=texts.expected_rows)


def output_names(kept: Sequence[str], added: Sequence[str]) -> dict[str, str]:
    """What the output calls each kept column. One that is named like an added one gets "input_" before its name."""
    return {name: unique_name(f"input_{name}", kept) if name in added else name for name in kept}
