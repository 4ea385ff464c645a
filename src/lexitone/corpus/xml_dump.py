"""MediaWiki XML: classic dumps, multistream dumps and Content File Exports, whole or in parts."""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import IO
from xml.etree import ElementTree

from lexitone.bzip2 import bzip2_blocks
from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page
from lexitone.streams import CHUNK_BYTES, chunks_of, is_bzip2

PAGE_OPEN, PAGE_CLOSE = b"<page>", b"</page>"
NAMESPACE = re.compile(r'<namespace key="(-?\d+)"[^<>]*>([^<]+)<')
FILE_AND_CATEGORY = ("6", "14")
REDIRECT = re.compile(r"\s*#[^\W\d_]{2,25}\s*:?\s*\[\[[^\]\n]{1,300}\]\]\s*(?:$|\[\[|\{\{)|\s*#redirect", re.IGNORECASE)

# A piece of the dump, and whether the pages that start in it belong to this part.
Piece = tuple[bytes, bool]


def whole_dump(head: bytes, stream: IO[bytes]) -> Iterator[Piece]:
    encoding = json.detect_encoding(head)
    chunks: Iterable[bytes] = chunks_of(stream)
    if not encoding.startswith("utf-8"):
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding))
    return ((chunk, True) for chunk in chunks)


def dump_part(file: IO[bytes], part: int, parts: int) -> Iterator[Piece]:
    """One of `parts` equal stretches of a plain or bzip2 file, then what follows it."""
    size = file.seek(0, os.SEEK_END)
    start, end = size * part // parts, size * (part + 1) // parts
    file.seek(0)
    if is_bzip2(file.read(4)):
        yield from ((data, offset < end) for offset, data in bzip2_blocks(file, start))
        return
    file.seek(start)
    while data := file.read(min(end - start, CHUNK_BYTES) if start < end else CHUNK_BYTES):
        yield data, start < end
        start += len(data)


def dump_pages(head: bytes, pieces: Iterable[Piece], drops: Drops) -> Iterator[Page]:
    namespaces = dict(NAMESPACE.findall(head.decode(json.detect_encoding(head), "ignore")))
    hidden = tuple(namespaces[key].lower() for key in FILE_AND_CATEGORY if key in namespaces)
    for element in _page_elements(pieces, drops):
        try:
            page = ElementTree.fromstring(element)
        except ElementTree.ParseError as error:
            drops.broken(f"{element[:120]!r}: {error}")
            continue
        title, namespace = page.findtext("title", ""), page.findtext("ns")
        revisions = page.findall("revision")
        text = revisions[-1].findtext("text", "") if revisions else ""
        # Dumps from before 2012 have no <ns>.
        is_article = namespace.strip() == "0" if namespace else title.rpartition(":")[0] not in namespaces.values()
        if not is_article:
            drops.add("not an article")
        elif page.find("redirect") is not None or REDIRECT.match(text[:1000]):
            drops.add("redirect")
        else:
            yield Page(title, "wikitext", text, hidden_namespaces=hidden)


def _page_elements(pieces: Iterable[Piece], drops: Drops) -> Iterator[bytes]:
    buffer = tail = b""
    foreign = 0  # Bytes at the buffer's end that belong to the next part.
    for data, owned in pieces:
        buffer += data
        tail = (tail + data[-200:])[-200:].rstrip() or tail
        foreign += 0 if owned else len(data)
        position = 0
        while 0 <= (start := buffer.find(PAGE_OPEN, position)) < len(buffer) - foreign:
            end = buffer.find(PAGE_CLOSE, start)
            following = buffer.find(PAGE_OPEN, start + 1, end if end >= 0 else None)
            if following >= 0 or (end < 0 and len(buffer) - start > MAX_PAGE_BYTES):
                drops.broken(f"{buffer[start : start + 120]!r}: the page is not closed, or too large")
                position = start + 1
            elif end >= 0:
                position = end + len(PAGE_CLOSE)
                yield buffer[start:position]
            else:
                position = start
                break
        else:
            if foreign >= len(PAGE_OPEN):
                return
            position = max(position, len(buffer) - len(PAGE_OPEN))
        buffer = buffer[position:]
    # Real extracts end after a whole page with no closing tag.
    if tail and not b"</mediawiki>".endswith(tail[-12:]) and not tail.endswith(PAGE_CLOSE):
        raise EOFError
