"""From the rows of a sheet or of delimited text to named records."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, islice
from typing import NamedTuple

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, is_blank, text_of, used_width
from lexitone.io.headings import has_header, is_usual_heading, names_text, title_rows
from lexitone.io.records import Record
from lexitone.io.surveys import survey_header

SAMPLE_ROWS = 200
LINES_HINT = "For one text a line, add --lines"


class Table(NamedTuple):
    columns: list[str]
    records: Iterator[Record]
    aliases: Mapping[str, str] = {}  # Other names for the columns, such as a survey's questions.
    choices: Sequence[str] = ()  # Columns that hold no free text.
    size: int | None = None  # Its rows, if the file says.


def from_rows(
    rows: Iterator[Row], header: bool | None, named: Sequence[str], widest: Callable[[int], int] | None = None
) -> Table:
    """`widest` gives a sheet's width. In delimited text, a cell beyond the header is a slip and not a note."""
    sample = list(islice(rows, SAMPLE_ROWS))
    for start in range(0 if header is False else title_rows(sample) + 1):  # A sparse header may pass for a title.
        if survey := survey_header(sample[start:]):
            columns = _unique(survey.names)
            aliases = dict(reversed(list(zip(survey.questions, columns, strict=True))))
            records = _row_records(chain(sample[start + survey.rows :], rows), columns)
            return Table(columns, records, aliases, list(compress(columns, survey.are_choices)))
    sample = sample[0 if header is False else title_rows(sample) :]
    first = sample[0].cells
    reach = max(used_width(row.cells) for row in sample)
    width = widest(reach) if widest else min(reach, len(first)) or 1
    first = [*first, *[None] * width][:width]
    if header is None:
        header = has_header(first[: max(used_width(first), 2)] if width > 1 else first, sample[1:], named)
        if not header and width == 1 and _has_title(sample):
            sample, first, header = sample[2:], sample[2].cells[:1], True
    if header is None:
        raise LexitoneError(
            f"line {sample[0].number}: is this row a header? If so, add --header, or name the text's heading with "
            f"--column; if not, add --no-header. {LINES_HINT}"
        )
    columns = _unique(first if header else ["text"] if width == 1 else [""] * width)
    return Table(columns, _row_records(chain(sample[header:], rows), columns))


def _unique(headings: Iterable[object]) -> list[str]:
    columns: list[str] = []
    for number, name in enumerate(headings, 1):
        columns.append(unique_name(text_of(name) or f"column{number}", columns))
    return columns


def _has_title(sample: list[Row]) -> bool:
    """In one column, only a gap and then a usual heading show that the first row was a title."""
    heading = next(iter(sample[2].cells), "") if len(sample) > 3 and is_blank(sample[1].cells) else ""
    return is_usual_heading(heading) and names_text(heading)


def unique_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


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
