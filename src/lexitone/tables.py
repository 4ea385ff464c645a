"""Read a table as people really save it: any usual separator, a title above the header, empty rows, or xlsx."""

import csv
import math
import re
import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from lexitone.errors import LexitoneError
from lexitone.files import PathLike
from lexitone.streams import MAX_LINE_CHARACTERS, decompressed, naming, text_lines

MAX_WORKBOOK_BYTES = 2 << 30
MAX_LINES_IN_CELL = 500
SAMPLE_LINES = 300
SEPARATORS = "\t;,|"
NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")

# A row's number in its file, and its cells.
Row = tuple[int, list[Any]]


def text_of(cell: object) -> str:
    return "" if cell is None else str(cell).strip()


def fold(cell: object) -> str:
    """A cell's text for comparing: case, spacing and the kind of apostrophe do not matter."""
    return " ".join(text_of(cell).casefold().replace("’", "'").replace("´", "'").split())


def number_of(cell: object) -> float | None:
    """The cell as a number, with a decimal point or comma."""
    text = text_of(cell).replace("−", "-")
    if not NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def is_blank(cells: list[Any]) -> bool:
    return not any(map(text_of, cells))


def read_lines(path: PathLike) -> list[str]:
    with naming(path), Path(path).open("rb") as file:
        return [line.rstrip("\r\n") for line in text_lines(decompressed(file)[1])]


def read_rows(path: PathLike) -> list[Row]:
    """Every row of a small table, empty ones included."""
    with naming(path), Path(path).open("rb") as file:
        head, stream = decompressed(file)
        rows = list(sheet_rows(stream) if head.startswith(b"PK\x03\x04") else delimited_rows(text_lines(stream)))
        if all(is_blank(cells) for _, cells in rows):
            raise LexitoneError("the file is empty")
        return rows


def sheet_rows(stream: IO[bytes], sheet: str | None = None) -> Iterator[Row]:
    """The rows of the named sheet, or of the first one that holds anything."""
    import zipfile

    from openpyxl import load_workbook

    if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > MAX_WORKBOOK_BYTES:
        raise LexitoneError(f"the workbook unpacks to more than {MAX_WORKBOOK_BYTES >> 30} GB; save it as CSV")
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which do not matter here.
            book = load_workbook(stream, read_only=True, data_only=True)
    except (KeyError, ValueError, OSError):
        raise LexitoneError("this is not an xlsx workbook; save it as xlsx or CSV") from None
    chosen = [each for each in book.worksheets if sheet is None or fold(each.title) == fold(sheet)]
    if not chosen:
        raise LexitoneError(f"no sheet is named '{sheet}'; the sheets are {', '.join(book.sheetnames)}")
    for each in chosen:
        each.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
        if not all(is_blank(list(cells)) for cells in each.iter_rows(values_only=True)):
            yield from enumerate(map(list, each.iter_rows(values_only=True)), 1)
            return


def delimited_rows(lines: Iterable[str]) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    lines = iter(lines)
    sample = list(islice(lines, SAMPLE_LINES))
    if sample and re.fullmatch(r"sep=.\s*", sample[0]):  # Excel's own hint.
        separator, sample[0] = sample[0][4], "\n"
    else:
        separator = _separator(sample)
    if separator in ("\t", ""):
        yield from _loosely_quoted_rows(chain(sample, lines), separator or ",", split=bool(separator))
        return
    reader = csv.reader(chain(sample, lines), delimiter=separator, strict=True, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise LexitoneError(f"line {number}: a quotation mark is not closed or not doubled ({error})") from None


def _separator(sample: list[str]) -> str:
    """The separator that cuts the most rows to the header's width, or "" for a table of one column."""
    best, best_fit = "", 0.0
    for separator in SEPARATORS:
        mark = None if separator == "\t" else '"'
        reader = csv.reader(sample, delimiter=separator, quotechar=mark, skipinitialspace=True)
        rows = [cells for cells in reader if not is_blank(cells)]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths:
            continue
        if separator == "\t" and widths.total() * 4 >= len(rows):
            return separator  # Prose has no tabs.
        width, count = widths.most_common(1)[0]
        first = next(index for index, cells in enumerate(rows) if len(cells) == width)
        fit = count / (len(rows) - first) - first / 1000
        # Under a lone heading, rows that are cut only now and then are prose with commas in it.
        if fit > best_fit and (len(rows[0]) > 1 or (fit > 0.8 and count > 1 and _is_header_or_data(rows[first]))):
            best, best_fit = separator, fit
    return best


def _is_header_or_data(cells: list[str]) -> bool:
    return any(number_of(cell) is not None for cell in cells) or all(len(cell.split()) <= 4 for cell in cells[:2])


def _loosely_quoted_rows(lines: Iterator[str], separator: str, split: bool) -> Iterator[Row]:
    """Tab-separated files come with CSV quoting and without it, so each row is tried with quoting first."""
    ahead: deque[str] = deque()
    number, width = 1, 0
    while line := (ahead.popleft() if ahead else next(lines, "")):
        bare = line.rstrip("\r\n")
        cells, used = bare.split(separator) if split else [bare], 1
        if any(cell.startswith('"') for cell in cells):
            ahead.extend(islice(lines, MAX_LINES_IN_CELL - len(ahead)))
            reader = csv.reader(chain([line], ahead), delimiter=separator, strict=True)
            try:
                quoted = next(reader)
            except csv.Error:
                quoted = []
            later = list(islice(ahead, reader.line_num - 1))
            # Lines that each fill the table's width are rows, with a stray mark in the first and in the last.
            widths = {each.count(separator) + 1 for each in later}
            separate_rows = len(cells) >= max(width, 2) and widths == {len(cells)}
            if quoted and not separate_rows and (split or len(quoted) == 1):
                cells, used = quoted, reader.line_num
                for _ in later:
                    ahead.popleft()
        yield number, cells
        number, width = number + used, max(width, len(cells))


def as_text(cell: object) -> object:
    """Keep a spreadsheet from running a CSV cell as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and number_of(cell) is None
    return f"'{cell}" if risky else cell
