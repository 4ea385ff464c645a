"""Recognise a corpus file from its content, whatever it is called."""

import json
import re
from pathlib import PurePosixPath

from lexitone.errors import LexitoneError
from lexitone.io.streams import is_archive

SINGLE_PAGE = re.compile(r"\.x?html?(?:\.(?:gz|bz2|xz|zst|zip))?$", re.IGNORECASE)
HTML_START = re.compile(r"<(?:!doctype html|html|head|body|meta|title|div|section|p|h1|blockquote|table)\b", re.I)
INDEX_LINES = re.compile(r"(?:\d+:\d+:.*\n?){1,3}")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19]")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
NEVER_PROSE = ".xml .json .jsonl .ndjson .parquet .zim .csv .tsv .tar .tgz .zip .7z .rtf".split()


def recognise(name: str, head: bytes) -> str:
    """One of archive, parquet, zim, xml, wikiextractor, html, json, index and text. `head` is decompressed."""
    if is_archive(head):
        if b"[Content_Types].xml" in head or b"xl/workbook" in head or b"mimetypeapplication" in head:
            raise LexitoneError("this is an office document, not a corpus: save its text as plain text or JSON Lines")
        return "archive"
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"ZIM\x04"):
        return "zim"
    text = head[:4096].decode(json.detect_encoding(head), "replace").lstrip()
    if not text:
        raise LexitoneError("the file is empty")
    if text.startswith("<"):
        if "<mediawiki" in text[:1000] or text.startswith("<page>"):
            return "xml"
        if text.startswith("<doc "):
            return "wikiextractor"
        if HTML_START.search(text):
            return "html"
        raise LexitoneError("this is markup, but neither HTML nor a MediaWiki dump")
    if re.match(r'\[?\s*\{\s*"', text):
        return "json"
    if CONTROL_CHARACTERS.search(text) or text.startswith("%PDF"):
        raise LexitoneError(
            "this is not a kind of file that holds a corpus (HTML, XML, JSON Lines, Parquet, ZIM, text)"
        )
    if INDEX_LINES.match(text):
        return "index"
    suffix = PurePosixPath(without_compression(name)).suffix.lower()
    if suffix in NEVER_PROSE:
        raise LexitoneError(f"no corpus format matches this {suffix} file; if it is plain prose, name it .txt")
    return "text"


def without_compression(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if (dot + suffix).lower() in COMPRESSED else name
