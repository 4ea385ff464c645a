"""MediaWiki XML: classic dumps, multistream dumps and Content File Exports, whole or in parts."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from xml.etree import ElementTree

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page, Version
from lexitone.corpus.xml_page import next_page_tag, parse_page
from lexitone.errors import LexitoneError
from lexitone.io.bzip2 import bzip2_blocks
from lexitone.io.streams import CHUNK_BYTES, chunks_of, is_bzip2

PAGE_OPEN, PAGE_CLOSE = b"<page>", b"</page>"
NAMESPACE = re.compile(r'<namespace key="(-?\d+)"[^<>]*>([^<]+)<')
FILE_AND_CATEGORY = ("6", "14")
REDIRECT = re.compile(r"\s*#[^\W\d_]{2,25}\s*:?\s*\[\[[^\]\n]{1,300}\]\]\s*(?:$|\[\[|\{\{)|\s*#redirect", re.IGNORECASE)

WIKIQUOTE = re.compile(rb"<dbname>\w*wikiquote<|<sitename>Wikiquote<")
NO_WIKIQUOTE = "Wikiquote is nothing but quotations, with no prose to set them against; use a Wikipedia"
REVISION_OPEN, REVISION_CLOSE = b"<revision>", b"</revision>"
HISTORY_BYTES = 4 << 20  # A page that grows past this sheds its older revisions.


class Piece(NamedTuple):
    data: bytes
    owned: bool  # Whether the pages that start in it belong to this part.


def whole_dump(stream: IO[bytes]) -> Iterator[Piece]:
    return (Piece(chunk, True) for chunk in chunks_of(stream))


def dump_part(file: IO[bytes], part: int, parts: int) -> Iterator[Piece]:
    """One of `parts` equal stretches of a plain or bzip2 file, then what follows it."""
    size = file.seek(0, os.SEEK_END)
    start, end = size * part // parts, size * (part + 1) // parts
    file.seek(0)
    if is_bzip2(file.read(4)):
        yield from (Piece(data, offset < end) for offset, data in bzip2_blocks(file, start))
        return
    file.seek(start)
    while data := file.read(min(end - start, CHUNK_BYTES) if start < end else CHUNK_BYTES):
        yield Piece(data, start < end)
        start += len(data)


def dump_pages(head: bytes, pieces: Iterable[Piece], drops: Drops) -> Iterator[Page]:
    if WIKIQUOTE.search(head):
        raise LexitoneError(NO_WIKIQUOTE)
    namespaces = dict(NAMESPACE.findall(head.decode(errors="ignore")))
    hidden = tuple(namespaces[key].lower() for key in FILE_AND_CATEGORY if key in namespaces)
    for element in _page_elements(pieces, drops):
        try:
            page = parse_page(element)
        except ElementTree.ParseError as error:
            drops.broken(f"{element[:120]!r}: {error}")
            continue
        title, namespace = page.findtext("title", ""), page.findtext("ns")
        visible = [each for each in page.findall("revision") if each.find("text[@deleted]") is None]
        revision = visible[-1] if visible else ElementTree.Element("revision")
        text = revision.findtext("text", "") if revision.findtext("model", "wikitext") == "wikitext" else ""
        numbers = page.findtext("id", ""), revision.findtext("id", "")
        # Dumps from before 2012 have no <ns>.
        is_article = namespace.strip() == "0" if namespace else title.rpartition(":")[0] not in namespaces.values()
        if not is_article:
            drops.add("not an article")
        elif page.find("redirect") is not None or REDIRECT.match(text[:1000]):
            drops.add("redirect")
        else:
            version = Version(*map(int, numbers)) if all(map(str.isdecimal, numbers)) else None
            yield Page(title, "wikitext", text, version, hidden_namespaces=hidden)


def _without_history(unfinished: bytes) -> bytes:
    """The start of a page, with only the newest of its whole revisions that has a text."""
    first, last = unfinished.find(REVISION_OPEN), unfinished.rfind(REVISION_CLOSE)
    if not 0 <= first < last:
        return unfinished
    revisions = unfinished[first:last].split(REVISION_CLOSE)
    newest = next((each for each in reversed(revisions) if not re.search(rb"<text[^<>]* deleted=", each)), revisions[0])
    return unfinished[:first] + newest + unfinished[last:]


def _page_elements(pieces: Iterable[Piece], drops: Drops) -> Iterator[bytes]:
    buffer = tail = b""
    foreign = 0  # Bytes at the buffer's end that belong to the next part.
    for data, owned in pieces:
        buffer += data
        tail = (tail + data[-200:])[-200:].rstrip() or tail
        foreign += 0 if owned else len(data)
        position = 0
        while 0 <= (start := buffer.find(PAGE_OPEN, position)) < len(buffer) - foreign:
            end = next_page_tag(buffer, start + 1)
            if buffer.startswith(PAGE_OPEN, end) or (end == len(buffer) and end - start > MAX_PAGE_BYTES):
                drops.broken(f"{buffer[start : start + 120]!r}: the page is not closed, or too large")
                position = start + 1
            elif end < len(buffer):
                position = end + len(PAGE_CLOSE)
                yield buffer[start:position]
            else:
                if len(buffer) - start > HISTORY_BYTES:
                    buffer, start = _without_history(buffer[start:]), 0
                    foreign = min(foreign, len(buffer) - 1)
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
