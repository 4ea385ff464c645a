"""Open a user's table, whatever it was saved as. Files to score, word lists and answers all come through here."""

import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, is_blank
from lexitone.io.delimited import delimited_rows, find_dialect
from lexitone.io.file_kinds import FileKind, file_kind, office_kind
from lexitone.io.files import PathLike
from lexitone.io.finding import SIDE_FILE
from lexitone.io.lines import text_lines
from lexitone.io.streams import decompressed, is_file, naming, seekable

ZIP, PARQUET, OLD_OFFICE = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"
STANDARD_INPUT = "-"


class Source:
    """A file's content, under any compression and out of a zip archive that holds nothing else."""

    def __init__(self, name: str, file: IO[bytes], stack: ExitStack) -> None:
        self.file = file
        self.head, self.stream = decompressed(file)
        if self.head.startswith((ZIP, PARQUET)):
            self.stream = stack.enter_context(seekable(self.stream))
        if self.head.startswith(ZIP) and (member := _only_member(archive := zipfile.ZipFile(self.stream))):
            name = member.filename
            self.head, self.stream = decompressed(archive.open(member))
            if self.head.startswith((ZIP, PARQUET)):
                self.stream = stack.enter_context(seekable(self.stream))
        kind = office_kind(zipfile.ZipFile(self.stream).namelist()) if self.head.startswith(ZIP) else None
        if kind == FileKind.WORD or (kind and file_kind(name) == FileKind.ODT):
            raise LexitoneError(f"this is {kind.value}; score it with --documents")
        if self.head.startswith(OLD_OFFICE):
            raise LexitoneError("this is an old or password-protected Office file; save it as xlsx or CSV")
        self.name = name
        self.suffixes = {suffix.lower() for suffix in Path(name).suffixes[-2:]}

    def share_read(self) -> float:
        """0 for a pipe."""
        return self.file.tell() / max(os.fstat(self.file.fileno()).st_size, 1) if is_file(self.file) else 0


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo | None:
    """None for an office document, which is a zip archive too."""
    if office_kind(archive.namelist()):
        return None
    files = [entry for entry in archive.infolist() if not entry.is_dir() and not SIDE_FILE.search(entry.filename)]
    if len(files) != 1:
        raise LexitoneError(f"the archive holds {len(files)} files; unpack the table, or score them with --documents")
    if files[0].flag_bits & 1:
        raise LexitoneError("the archive is protected by a password")
    return files[0]


def shown_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_source(path: PathLike) -> Iterator[Source]:
    with ExitStack() as stack:
        with naming(shown_name(path)):
            file = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(Path(path).open("rb"))
            source = Source(str(path), file, stack)
        yield source


def read_rows(path: PathLike) -> list[Row]:
    """Every row of a small table, empty ones included."""
    with open_source(path) as source, naming(path):
        if source.head.startswith(ZIP):
            from lexitone.io.workbook import Sheet

            return list(Sheet(source.stream).rows())
        dialect, lines = find_dialect(text_lines(source.stream))
        rows = list(delimited_rows(lines, dialect))
        if all(is_blank(row.cells) for row in rows):
            raise LexitoneError("the file is empty")
        return rows
