"""What each reader is given, and what it gives back."""

import datetime
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO, NamedTuple

from lexitone.errors import LexitoneError
from lexitone.io.lines import text_lines, unmarked
from lexitone.io.streams import chunks_of
from lexitone.text.spans import Paragraph

MAX_FILE_BYTES, MAX_MARKUP_BYTES, MAX_CHARACTERS = 100_000_000, 100_000_000, 10_000_000
MAX_TAGS = 3_000_000
OPENING_MARKS = ('"', "“", "„", "«", "「")


class Document(NamedTuple):
    paragraphs: Sequence[Paragraph]
    title: str | None = None
    author: str | None = None
    date: datetime.date | None = None
    source: str | None = None  # The newspaper or the site.
    caveat: str = ""  # What of it could not be read.

    @property
    def text(self) -> str:
        """A block quotation gets quotation marks, by which the voices are told apart."""
        return "\n\n".join(
            f"“{text}”" if is_quotation and not text.startswith(OPENING_MARKS) else text
            for text, is_quotation in self.paragraphs
        )


@dataclass(frozen=True)
class Content:
    stream: IO[bytes]
    encoding: str | None = None
    is_english_word: Callable[[str], object] = lambda word: False

    def data(self, limit: int = MAX_FILE_BYTES) -> bytes:
        data = bytearray()
        for chunk in chunks_of(self.stream):
            data += chunk
            if len(data) > limit:
                raise LexitoneError(f"the file is larger than {limit // 10**6} MB")
        return bytes(data)

    def text(self, limit: int = MAX_FILE_BYTES) -> str:
        return "".join(text_lines(unmarked(io.BytesIO(self.data(limit)), self.encoding), limit))


def xml_parts(data: bytes) -> dict[str, bytes]:
    """The parts of an office file, with its pictures and other attachments left empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [entry for entry in archive.infolist() if entry.filename.endswith((".xml", ".rels"))]
        if sum(entry.file_size for entry in wanted) > MAX_MARKUP_BYTES:
            raise LexitoneError(f"the document's markup unpacks to more than {MAX_MARKUP_BYTES // 10**6} MB")
        if any(entry.flag_bits & 1 for entry in wanted):
            raise LexitoneError("the document is protected by a password")
        # An entry may be larger than it claims.
        parts = {entry.filename: archive.open(entry).read(entry.file_size) for entry in wanted}
        if sum(part.count(b"<") for part in parts.values()) > MAX_TAGS:
            raise LexitoneError(f"the document has more than {MAX_TAGS:,} tags")
        return dict.fromkeys(archive.namelist(), b"") | parts


def iso_date(text: str | None) -> datetime.date | None:
    """The day as it is written, whatever time and zone follow."""
    try:
        return datetime.date.fromisoformat((text or "")[:10])
    except ValueError:
        return None
