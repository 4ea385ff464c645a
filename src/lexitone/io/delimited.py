"""Rows of text that is cut by tabs, semicolons, commas or bars."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, is_blank
from lexitone.io.lines import MAX_LINE_BYTES

SAMPLE_LINES = 300
SEPARATORS = "\t;,|"
EXCEL_HINT = re.compile(r"sep=(.)\s*")


class Dialect(NamedTuple):
    separator: str = ""  # None in a table of one column.
    spaced: bool = False  # A space follows every separator, as in prose or in a table that was typed by hand.
    fit: float = 0.0  # The share of the rows that it cuts to the table's width.


def _dialect_with(separator: str, sample: list[str]) -> Dialect:
    reader = csv.reader(sample, delimiter=separator, quotechar=None if separator == "\t" else '"')
    rows = [cells for cells in reader if not is_blank(cells)]
    spaced = separator != "\t" and all(cell[:1] == " " for cells in rows for cell in cells[1:2])
    if spaced:
        rows = [
            cells for cells in csv.reader(sample, delimiter=separator, skipinitialspace=True) if not is_blank(cells)
        ]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return Dialect()
    if separator == "\t" and widths.total() * 4 >= len(rows):
        return Dialect(separator, fit=1.0 if len(widths) == 1 else 0.99)  # Prose has no tabs.
    width, count = widths.most_common(1)[0]
    first = next(at for at, cells in enumerate(rows) if len(cells) == width)
    fit = count / (len(rows) - first) - first / 1000  # Rows above the first full one are a title.
    starts_unspaced = len(rows[0]) > 1 and not spaced and not rows[0][1].startswith(" ")
    is_table = starts_unspaced or (fit > 0.8 and (first == 0 or (count > 1 and not spaced)))
    return Dialect(separator, spaced, fit) if is_table else Dialect()


def find_dialect(lines: Iterable[str]) -> tuple[Dialect, Iterator[str]]:
    """The separator that cuts the most rows to one width, and the lines from their start."""
    csv.field_size_limit(MAX_LINE_BYTES)
    lines = iter(lines)
    sample = list(islice(lines, SAMPLE_LINES))
    if sample and (hint := EXCEL_HINT.fullmatch(sample[0])):
        return Dialect(hint[1], fit=1.0), chain(["\n"], sample[1:], lines)
    try:
        dialects = [_dialect_with(separator, sample) for separator in SEPARATORS]
    except csv.Error as error:
        raise LexitoneError(f"a quotation mark is not closed ({error})") from None
    best = dialects[0] if dialects[0].separator else max(dialects, key=lambda each: (each.fit, not each.spaced))
    return best, chain(sample, lines)


def delimited_rows(lines: Iterator[str], dialect: Dialect) -> Iterator[Row]:
    if dialect.separator in ("\t", ""):
        yield from _loosely_quoted_rows(lines, dialect.separator)
        return
    reader = csv.reader(lines, delimiter=dialect.separator, strict=True, skipinitialspace=dialect.spaced)
    number = 1
    try:
        for cells in reader:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise LexitoneError(f"line {number}: a quotation mark is not closed or not doubled ({error})") from None


class _LookAhead:
    def __init__(self, lines: Iterator[str]) -> None:
        self.lines = lines
        self.held: deque[str] = deque()

    def take(self) -> str:
        return self.held.popleft() if self.held else next(self.lines, "")

    def coming(self) -> Iterator[str]:
        """The next lines, which stay there to be taken."""
        yield from self.held
        for line in self.lines:
            self.held.append(line)
            yield line


def _loosely_quoted_rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """Tab-separated and one-column files come with CSV quoting and without it, so a row is tried with it first."""
    ahead, number, width = _LookAhead(lines), 1, 0
    while line := ahead.take():
        bare = line.rstrip("\r\n")
        cells, used = bare.split(separator) if separator else [bare], 1
        if any(cell.startswith('"') for cell in cells):
            reader = csv.reader(chain([line], ahead.coming()), delimiter=separator or ",", strict=True)
            try:
                quoted = next(reader)
            except csv.Error as error:
                quoted = []
                if "field limit" in str(error) and ahead.held[0].count("\t") + 1 < width:
                    raise LexitoneError(f"line {number}: a cell is longer than {MAX_LINE_BYTES:,} characters") from None
            # Lines that each fill the table's width are rows, with a stray mark in the first and in the last.
            later_widths = {each.count("\t") + 1 for each in islice(ahead.held, reader.line_num - 1)}
            separate_rows = len(cells) >= max(width, 2) and later_widths == {len(cells)}
            if quoted and not separate_rows and (separator or len(quoted) == 1):
                cells, used = quoted, reader.line_num
                for _ in range(used - 1):
                    ahead.take()
        yield Row(number, cells)
        number, width = number + used, max(width, len(cells))
