"""What kind of file this is, by its first bytes and its name."""

import re
from collections.abc import Collection
from enum import Enum
from pathlib import PurePosixPath


class FileKind(Enum):
    """The value is what a message calls it."""

    TEXT = "plain text"
    MARKDOWN = "Markdown"
    WIKITEXT = "wikitext"
    PAGE = "a web page"
    SAVED_PAGE = "a saved web page"
    WORD = "a Word file"
    ODT = "an OpenDocument text"
    RTF = "an RTF file"
    PDF = "a PDF"
    MAIL = "a mail"
    MAILBOX = "a mailbox"
    SUBTITLES = "subtitles"
    TABLE = "a table"
    PICTURE = "a picture, or a web page's style or script"
    OTHER = "in a format that Lexitone does not read"


_SUFFIXES = {
    FileKind.TEXT: "txt text",
    FileKind.MARKDOWN: "md markdown mdown qmd rmd",
    FileKind.WIKITEXT: "wiki wikitext mediawiki mw",
    FileKind.PAGE: "html htm xhtml shtml",
    FileKind.SAVED_PAGE: "mhtml mht",
    FileKind.WORD: "docx",
    FileKind.ODT: "odt",
    FileKind.RTF: "rtf",
    FileKind.PDF: "pdf",
    FileKind.MAIL: "eml",
    FileKind.MAILBOX: "mbox mbx",
    FileKind.SUBTITLES: "srt vtt",
    FileKind.TABLE: "csv tsv tab json jsonl ndjson xlsx xlsm parquet sav zsav dta",
    FileKind.PICTURE: "png jpg jpeg gif svg ico webp css js woff woff2 ttf",
    FileKind.OTHER: "xml tex rst adoc org ics vcf ass ssa ttml sbv yaml yml sql py r",
}
SUFFIXES = {f".{suffix}": kind for kind, listed in _SUFFIXES.items() for suffix in listed.split()}
COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)"
# What a file starts with, whatever it is called.
SIGNS = {
    FileKind.PDF: rb"%PDF-\d",
    FileKind.RTF: rb"\{\\rtf",
    FileKind.PAGE: rb"(?:<\?xml[^>]*>\s*)?(?:<!--(?s:.*?)-->\s*)*+<(?:!doctype\s+html|html\b|head>|body>)",
    FileKind.SUBTITLES: rb"WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    FileKind.MAILBOX: rb"From \S+ .*\d\d:\d\d.*\n" + _HEADERS,
    FileKind.SAVED_PAGE: rb"(?!"
    + _HEADERS
    + rb"*(?:To|Message-ID|Received):)"
    + _HEADERS
    + rb"*Content-Type: *multipart/related",
    FileKind.MAIL: rb"(?="
    + _HEADERS
    + rb"*From:)"
    + _HEADERS
    + rb"*(?:MIME-Version|Message-ID|Received|Content-Type):",
    FileKind.OTHER: rb"<\?xml |%!PS|\\documentclass|BEGIN:V(?:CALENDAR|CARD)",
}
START = rb"(?:\xef\xbb\xbf)?\s*+"
FORMAT_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,5}")  # Not the end of "notes.2024" or of "Talk by Dr. Lee".
# A text file or a pipe may hold markup.
MARKUP_SIGNS = {
    FileKind.PAGE: re.compile(r"(?i)\A\s*<(?:!doctype html|html|div|p|article|h1)[ >]"),
    FileKind.WIKITEXT: re.compile(r"(?m)\[\[[^\[\]]{1,200}\]\]|<ref[ >]|\{\{[^{}|]{1,60}\||^==+[^=\n].{0,200}==\s*$"),
    FileKind.MARKDOWN: re.compile(r"(?m)^(?:```|#{1,6} \w)|\]\(http"),
}


def suffix_of(name: str) -> str:
    """The one that names the format, under any for compression."""
    suffixes = [each.lower() for each in PurePosixPath(name).suffixes if each.lower() not in COMPRESSED]
    return suffixes[-1] if suffixes and FORMAT_SUFFIX.fullmatch(suffixes[-1]) else ""


def file_kind(name: str, head: bytes = b"") -> FileKind | None:
    """None if the start says nothing, and the suffix is unknown."""
    named = SUFFIXES.get(suffix_of(name) or ".txt")
    shown = next((kind for kind, sign in SIGNS.items() if re.match(START + b"(?:%b)" % sign, head, re.I)), None)
    # Programs save PDF, RTF and HTML under the names of other formats, such as .doc.
    is_renamed = shown in (FileKind.PDF, FileKind.RTF) or (shown == FileKind.PAGE and named == FileKind.TABLE)
    return shown if shown and (is_renamed or named in (None, FileKind.TEXT)) else named


def markup_in(text: str) -> FileKind:
    return next((kind for kind, sign in MARKUP_SIGNS.items() if sign.search(text)), FileKind.TEXT)


def office_kind(members: Collection[str]) -> FileKind | None:
    """What a zip archive with these members is, if it is one office file."""
    if "[Content_Types].xml" in members:
        folders = {name.partition("/")[0] for name in members}
        return FileKind.WORD if "word" in folders else FileKind.TABLE if "xl" in folders else FileKind.OTHER
    if "mimetype" in members:
        return FileKind.ODT if "content.xml" in members else FileKind.OTHER
    return None
