"""Open a draft of any format as prose that remembers its source."""

import io
import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.documents import find_documents, whole_file
from lexitone.io.drafts.html_draft import html_parts
from lexitone.io.drafts.markdown_draft import LINE_END, markdown_parts
from lexitone.io.drafts.plain_draft import plain_parts
from lexitone.io.drafts.prose import Break, Part, Stretch, without_references
from lexitone.io.drafts.wikitext_draft import wikitext_parts
from lexitone.io.drafts.word_draft import word_parts
from lexitone.io.lines import require_encoding, text_lines, unmarked
from lexitone.io.streams import naming
from lexitone.io.tables import STANDARD_INPUT, shown_name

Reader = Callable[[str], Iterable[Part]]
MAX_CHARACTERS = 5_000_000
READERS: dict[str, Reader] = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".qmd", ".rmd"), markdown_parts),
    **dict.fromkeys((".wiki", ".wikitext", ".mediawiki", ".mw"), wikitext_parts),
    **dict.fromkeys((".html", ".htm", ".xhtml"), html_parts),
}
WORD, TEXT = ".docx", (".txt", ".text")
# A text file or a pipe may hold any of the formats.
SIGNS: Sequence[tuple[re.Pattern[str], Reader]] = (
    (re.compile(r"\A\s*<(?:!doctype html|html)", re.IGNORECASE), html_parts),
    (
        re.compile(r"\[\[[^\[\]]{1,200}\]\]|<ref[ >]|\{\{[^{}|]{1,60}\||^==+[^=\n].{0,200}==\s*$", re.MULTILINE),
        wikitext_parts,
    ),
    (re.compile(r"^(?:```|#{1,6} \w)|\]\(http", re.MULTILINE), markdown_parts),
)
WHITE_SPACE = re.compile(r"\s")


def find_drafts(entries: Iterable[str]) -> list[str]:
    """A file keeps the name that it was given by. In a folder, files of other formats are passed over."""
    found = []
    for entry in entries:
        if entry == STANDARD_INPUT or Path(entry).is_file():
            found.append(entry)
        elif drafts := [
            each for each in find_documents([entry]) if Path(each).suffix.lower() in (*READERS, *TEXT, WORD)
        ]:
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
    suffix = Path(path).suffix.lower()
    with naming(shown_name(path)):
        if suffix not in (*READERS, *TEXT, WORD, ""):
            raise LexitoneError("this is no Markdown, wikitext, Word, HTML or text file, by its name")
        if path == STANDARD_INPUT:
            data = whole_file(sys.stdin.buffer)
        else:
            with Path(path).open("rb") as file:
                data = whole_file(file)
        source, parts = word_parts(data) if suffix == WORD else (_decoded(data, encoding), None)
        if len(source) > MAX_CHARACTERS:
            raise LexitoneError(f"the draft has more than {MAX_CHARACTERS:,} characters")
        reader = READERS.get(suffix) or next((reader for sign, reader in SIGNS if sign.search(source)), plain_parts)
        return Draft(source, reader(source) if parts is None else parts)


def _decoded(data: bytes, encoding: str | None) -> str:
    require_encoding(encoding)
    return "".join(text_lines(unmarked(io.BytesIO(data), encoding)))
