"""Rows of an xlsx workbook, as its user sees them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, fold, is_blank, used_width

MAX_WORKBOOK_BYTES = 2 << 30
ZERO_PADDED = re.compile(r"00+")


class _WithPlainStyles(zipfile.ZipFile):
    """Only the formats of numbers matter here, and the library refuses fills and fonts as many programs write them."""

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        if name != "xl/styles.xml":
            return super().read(name, pwd)
        styles = ElementTree.fromstring(super().read(name, pwd))
        styles[:] = [part for part in styles if part.tag.endswith(("numFmts", "cellXfs"))]
        for style in styles.iterfind("{*}cellXfs/*"):
            style[:], style.attrib = [], {"numFmtId": style.get("numFmtId", "0")}
        return bytes(ElementTree.tostring(styles))


class Sheet:
    """The named sheet, or the first visible one that holds anything."""

    def __init__(self, stream: IO[bytes], name: str | None = None) -> None:
        if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > MAX_WORKBOOK_BYTES:
            raise LexitoneError(f"the workbook unpacks to more than {MAX_WORKBOOK_BYTES >> 30} GB; save it as CSV")
        self.stream = stream
        book = self._open(saved_values=False)
        if name is None:
            sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
        elif not (sheets := [each for each in book.worksheets if fold(each.title) == fold(name)]):
            raise LexitoneError(f"no sheet is named '{name}'; the sheets are {', '.join(book.sheetnames)}")
        for self.sheet in sheets:
            self.recorded_width, self.recorded_rows = self.sheet.max_column, self.sheet.max_row
            self.sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
            if not all(map(is_blank, self.sheet.iter_rows(values_only=True))):
                return
        raise LexitoneError("the file is empty")

    def _open(self, saved_values: bool) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which do not matter here.
                reader = ExcelReader(self.stream, read_only=True, data_only=saved_values)
                reader.archive = _WithPlainStyles(self.stream)
                reader.read()
                return reader.wb
        except (KeyError, ValueError, TypeError, OSError, SyntaxError):
            raise LexitoneError("this is not an xlsx workbook; save it as xlsx or CSV") from None

    def width(self, at_least: int) -> int:
        """How far to the right any row reaches. A note may stand beside the table, far down."""
        if self.recorded_width and self.recorded_width <= at_least:
            return at_least
        return max(at_least, *map(used_width, self.sheet.iter_rows(values_only=True)))

    @cached_property
    def _saved_sheet(self) -> Any:
        sheet = self._open(saved_values=True)[self.sheet.title]
        sheet.reset_dimensions()
        return sheet

    def rows(self) -> Iterator[Row]:
        saved_rows = None  # The library gives a formula or its result, so a sheet with formulas is read twice.
        for number, cells in enumerate(self.sheet.iter_rows(), 1):
            formulas = [at for at, cell in enumerate(cells) if cell.data_type == "f"]
            if formulas:
                saved_rows = saved_rows or enumerate(self._saved_sheet.iter_rows(), 1)
                saved = next(row for at, row in saved_rows if at == number)
                for at in formulas:
                    if saved[at].value is None and saved[at].data_type == "n":
                        raise LexitoneError(
                            f"cell {cells[at].coordinate}: the formula has no saved value; "
                            "open the workbook in a spreadsheet and save it again"
                        )
                cells = saved
            yield Row(number, list(map(_shown, cells)))


def _shown(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str) and "_x" in value:  # Excel writes a carriage return as _x000D_.
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if (
        isinstance(value, datetime.datetime)
        and value.time() == datetime.time()
        and "h" not in cell.number_format.lower()
    ):
        return value.date()
    if type(value) is int and ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value
