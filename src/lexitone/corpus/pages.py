"""Walk a corpus file through its archives and compression, and hand each part to the reader of its format."""

import io
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page
from lexitone.corpus.formats import SINGLE_PAGE, recognise, without_compression
from lexitone.corpus.html import html_page
from lexitone.corpus.plain import text_pages, wikiextractor_pages
from lexitone.corpus.stored_articles import json_pages, parquet_pages
from lexitone.corpus.xml_dump import dump_pages, dump_part, whole_dump
from lexitone.corpus.zim import zim_pages
from lexitone.errors import LexitoneError
from lexitone.io.finding import SIDE_FILE
from lexitone.io.lines import text_lines, unmarked
from lexitone.io.streams import decompressed, is_file, members, naming, peek

MAX_ARCHIVE_DEPTH = 4
# Each larger read would get fresh memory from the system.
PAGE_CHUNK_BYTES = 1 << 16  # For speed.


def file_pages(path: Path, drops: Drops, part: int = 0, parts: int = 1, one_of_many: bool = False) -> Iterator[Page]:
    """The pages in one file. A broken HTML page that is `one_of_many` is counted and skipped, not an error."""
    with naming(path), path.open("rb") as file:
        pages = _pages(path.name, file, drops, 0, part, parts)
        yield from _forgiving(path.name, pages, drops) if one_of_many else pages


def _forgiving(name: str, pages: Iterator[Page], drops: Drops) -> Iterator[Page]:
    if not SINGLE_PAGE.search(name):
        yield from pages
        return
    try:
        with naming(name):
            yield from pages
    except LexitoneError as error:
        drops.broken(error)


def _pages(name: str, raw: IO[bytes], drops: Drops, depth: int, part: int = 0, parts: int = 1) -> Iterator[Page]:
    head, stream = decompressed(raw)
    kind = recognise(name, head)
    if kind in ("xml", "html") and b"\0" in head[:4]:  # UTF-16, whose pages cannot be found by a scan for bytes.
        head, stream = peek(unmarked(stream))
    stem = PurePosixPath(without_compression(name)).stem
    if kind == "xml":
        yield from dump_pages(head, dump_part(raw, part, parts) if parts > 1 else whole_dump(stream), drops)
    elif kind in ("parquet", "zim") and not is_file(stream):
        raise LexitoneError(f"a {kind} file is read in place: unpack it first")
    elif kind == "parquet":
        yield from parquet_pages(stream, part, parts, drops)
    elif kind == "zim":
        yield from zim_pages(Path(stream.name), part, parts, drops)
    elif part:
        return  # The other formats cannot be split, so the first part reads them whole.
    elif kind == "archive":
        yield from _archive_pages(head, stream, drops, depth)
    elif kind == "html":
        yield from html_page(stem, _whole_page(stream), drops)
    elif kind == "json":
        yield from json_pages(text_lines(stream, MAX_PAGE_BYTES, drops.broken), drops)
    elif kind == "wikiextractor":
        yield from wikiextractor_pages(text_lines(stream, MAX_PAGE_BYTES, drops.broken), drops)
    elif kind == "text":
        yield from text_pages(stem, text_lines(stream, limit=MAX_PAGE_BYTES))


def _archive_pages(head: bytes, stream: IO[bytes], drops: Drops, depth: int) -> Iterator[Page]:
    if depth >= MAX_ARCHIVE_DEPTH:
        raise LexitoneError(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
    empty = True
    for name, size, content in members(head, stream):
        if SIDE_FILE.search(name):
            continue
        empty = False
        with naming(name):
            # Reading it first tells a damaged archive, which is an error, from one broken page in a sound archive.
            content = io.BytesIO(content.read()) if size <= MAX_PAGE_BYTES else content
            yield from _forgiving(name, _pages(name, content, drops, depth + 1), drops)
    if empty:
        raise LexitoneError("the archive is empty")


def _whole_page(stream: IO[bytes]) -> bytes:
    chunks = []
    while chunk := stream.read(PAGE_CHUNK_BYTES):
        chunks.append(chunk)
        if len(chunks) > MAX_PAGE_BYTES // PAGE_CHUNK_BYTES:
            raise LexitoneError(f"the page is larger than {MAX_PAGE_BYTES >> 20} MB")
    return b"".join(chunks)
