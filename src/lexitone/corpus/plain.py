"""Plain text, and WikiExtractor's <doc> blocks."""

import html
import re
from collections.abc import Iterable, Iterator

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page
from lexitone.io.lines import is_wrapped
from lexitone.text.spans import Paragraph

PIECE_CHARACTERS = 200_000
DOC_TITLE = re.compile(r'title="(.*)"')
LEFTOVER_TAG = re.compile(r"</?[a-z]+(?:\s[^<>]*+)?/?>")


def text_pages(name: str, lines: Iterable[str]) -> Iterator[Page]:
    """A file is one article. A long one is cut between lines, to bound memory."""
    piece: list[str] = []
    size = number = 0
    for line in lines:
        piece.append(line)
        size += len(line)
        if size >= PIECE_CHARACTERS and (not line.strip() or size >= 2 * PIECE_CHARACTERS):
            number += 1
            yield Page(f"{name} ({number})", "text", "".join(piece))
            piece, size = [], 0
    if piece:
        yield Page(f"{name} ({number + 1})" if number else name, "text", "".join(piece))


def text_paragraphs(text: str) -> list[Paragraph]:
    """Each line is a paragraph, unless the line before it was wrapped in mid-sentence."""
    paragraphs: list[list[str]] = []
    previous = ""
    for raw in text.splitlines():
        line = raw.strip()
        if is_wrapped(previous, line):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        previous = line
    return [Paragraph(" ".join(lines)) for lines in paragraphs]


def wikiextractor_pages(lines: Iterable[str], drops: Drops) -> Iterator[Page]:
    body: list[str] = []
    title, size = None, 0
    for line in lines:
        if line.lstrip().startswith("<doc "):
            if title is not None:
                drops.broken(f"{title}: no </doc>")
            found = DOC_TITLE.search(line[:2000])
            title, body, size = html.unescape(found[1]) if found else "", [], 0
        elif title is not None and line.strip() == "</doc>":
            if size > MAX_PAGE_BYTES:
                drops.broken(f"{title}: too large")
            else:
                yield Page(title, "wikiextractor", "".join(body))
            title = None
        elif title is not None and (size := size + len(line)) <= MAX_PAGE_BYTES:
            body.append(line)
    if title is not None:
        raise EOFError


def wikiextractor_paragraphs(title: str, text: str, straight_marks: bool) -> list[Paragraph]:
    text = LEFTOVER_TAG.sub("", html.unescape(text))
    if not straight_marks:  # WikiExtractor writes italics with them.
        text = text.replace('"', "")
    lines = (line.strip() for line in text.split("\n"))
    return [Paragraph(line) for line in lines if line and line != title and not line.startswith("Section::::")]
