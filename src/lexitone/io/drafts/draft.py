"""Open a draft of any format as prose that remembers its source."""

import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content
from lexitone.io.drafts.html_draft import html_parts
from lexitone.io.drafts.markdown_draft import LINE_END, markdown_parts
from lexitone.io.drafts.plain_draft import plain_parts
from lexitone.io.drafts.prose import Break, Part, Stretch, without_references
from lexitone.io.drafts.wikitext_draft import wikitext_parts
from lexitone.io.drafts.word_draft import word_parts
from lexitone.io.file_kinds import FileKind, file_kind, markup_in, suffix_of
from lexitone.io.finding import find_documents
from lexitone.io.lines import require_encoding
from lexitone.io.streams import naming, peek
from lexitone.io.tables import STANDARD_INPUT, shown_name

Reader = Callable[[str], Iterable[Part]]
MAX_CHARACTERS = 5_000_000
READERS: dict[FileKind | None, Reader] = {
    FileKind.MARKDOWN: markdown_parts,
    FileKind.WIKITEXT: wikitext_parts,
    FileKind.PAGE: html_parts,
    FileKind.TEXT: plain_parts,
}
KINDS = {*READERS, FileKind.WORD}
WHITE_SPACE = re.compile(r"\s")


def find_drafts(entries: Iterable[str]) -> list[str]:
    """A file keeps the name that it was given by. In a folder, files of other formats are passed over."""
    found = []
    for entry in entries:
        if entry == STANDARD_INPUT or Path(entry).is_file():
            found.append(entry)
        elif drafts := [each for each in find_documents([entry]) if suffix_of(each) and file_kind(each) in KINDS]:
            found += drafts
        else:
            raise LexitoneError(f"{entry}: holds no Markdown, wikitext, Word, HTML or text file")
    return list(dict.fromkeys(found))


class Draft:
    """`text` has a line for each paragraph, and no markup."""

    def __init__(self, source: str, parts: Iterable[Part]) -> None:
        self.line_starts = [0, *(found.end() for found in LINE_END.finditer(source))]
        self.stretches: list[Stretch] = []
        self.starts: list[int] = []  # Of the stretches, in `text`.
        pieces, length = [], 0
        for part in without_references(parts):
            if isinstance(part, Stretch) and part.text:
                self.stretches.append(part)
                self.starts.append(length)
            pieces.append("\n" if isinstance(part, Break) else WHITE_SPACE.sub(" ", part.text))
            length += len(pieces[-1])
        self.text = "".join(pieces)

    def is_own(self, at: int) -> bool:
        return self.stretches[bisect_right(self.starts, at) - 1].is_own

    def line_and_column(self, at: int) -> tuple[int, int]:
        """Both count from 1."""
        stretch = self.stretches[number := bisect_right(self.starts, at) - 1]
        offset = min(stretch.start + at - self.starts[number], stretch.end - 1)
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1


def read_draft(path: str, encoding: str | None = None) -> Draft:
    require_encoding(encoding)
    with (
        naming(shown_name(path)),
        nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as file,
    ):
        head, stream = peek(file)
        if (kind := file_kind(path, head)) not in KINDS:
            raise LexitoneError("this is no Markdown, wikitext, Word, HTML or text file")
        content = Content(stream, encoding)
        source, parts = word_parts(content.data()) if kind == FileKind.WORD else (content.text(), None)
        if len(source) > MAX_CHARACTERS:
            raise LexitoneError(f"the draft has more than {MAX_CHARACTERS:,} characters")
        return Draft(
            source, READERS[markup_in(source) if kind == FileKind.TEXT else kind](source) if parts is None else parts
        )
