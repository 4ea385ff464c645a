"""Give each file, also inside archives, to the reader of its format."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexitone.errors import LexitoneError, describe
from lexitone.io.documents.document import MAX_CHARACTERS, Content, Document
from lexitone.io.documents.mail import read_mail, read_mailbox
from lexitone.io.documents.markdown_file import read_markdown
from lexitone.io.documents.nexis import articles_in
from lexitone.io.documents.odt_file import read_odt
from lexitone.io.documents.pdf_file import read_pdf
from lexitone.io.documents.rtf_file import read_rtf
from lexitone.io.documents.subtitles import read_subtitles
from lexitone.io.documents.text_file import read_text
from lexitone.io.documents.web_page import read_page, read_saved_page
from lexitone.io.documents.wiki_page import read_wikitext
from lexitone.io.documents.word_file import read_word
from lexitone.io.file_kinds import FileKind, file_kind, office_kind, suffix_of
from lexitone.io.finding import NOT_DOCUMENTS
from lexitone.io.lines import unmarked
from lexitone.io.streams import decompressed, is_archive, members, naming, peek

READERS: dict[FileKind | None, Callable[[Content], Iterable[Document]]] = {
    FileKind.TEXT: read_text,
    FileKind.MARKDOWN: read_markdown,
    FileKind.WIKITEXT: read_wikitext,
    FileKind.PAGE: read_page,
    FileKind.SAVED_PAGE: read_saved_page,
    FileKind.WORD: read_word,
    FileKind.ODT: read_odt,
    FileKind.RTF: read_rtf,
    FileKind.PDF: read_pdf,
    FileKind.MAIL: read_mail,
    FileKind.MAILBOX: read_mailbox,
    FileKind.SUBTITLES: read_subtitles,
}
MAX_ARCHIVE_DEPTH = 3


class Unread(NamedTuple):
    problem: str  # With the file's name.
    is_fault: bool = True  # A picture beside the documents is none.


Found = tuple[str, Document] | Unread


def read_documents(path: str, encoding: str | None, is_english_word: Callable[[str], object]) -> Iterator[Found]:
    """Each document under its file's name. What cannot be read is given too, and costs nothing else."""
    try:
        with naming(path), Path(path).open("rb") as file:
            yield from _documents(path, Content(file, encoding, is_english_word), 0)
    except LexitoneError as error:
        yield Unread(describe(error))


def _documents(name: str, content: Content, depth: int) -> Iterator[Found]:
    head, stream = decompressed(content.stream)
    content = replace(content, stream=stream)
    if head.startswith(b"PK") and not stream.seekable():
        content = replace(content, stream=io.BytesIO(content.data()))
    office = office_kind(zipfile.ZipFile(content.stream).namelist()) if head.startswith(b"PK\3\4") else None
    if office:
        content.stream.seek(0)
    elif is_archive(head):
        yield from _members(name, head, content, depth)
        return
    elif head.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 hides what the file starts with.
        head, stream = peek(unmarked(stream))
        content = replace(content, stream=stream, encoding="utf-8")
    kind = office or file_kind(name, head)
    if kind == FileKind.PICTURE:
        yield Unread(f"{name}: this is {kind.value}", is_fault=False)
        return
    if kind not in READERS:
        raise LexitoneError(_refusal(name, kind))
    try:
        for document in (article for each in READERS[kind](content) for article in articles_in(each)):
            if sum(len(text) for text, _ in document.paragraphs) > MAX_CHARACTERS:
                raise LexitoneError(f"the document has more than {MAX_CHARACTERS:,} characters")
            if document.caveat:
                yield Unread(f"{name}: {document.caveat}", is_fault=not document.paragraphs)
            if document.paragraphs or not document.caveat:
                yield name, document
    except (LexitoneError, OSError, EOFError, UnicodeError, zipfile.BadZipFile):
        raise
    except Exception as error:  # The libraries let errors of any kind out of a damaged file.
        raise LexitoneError(f"it could not be read as {kind and kind.value} ({describe(error)})") from None


def _members(name: str, head: bytes, content: Content, depth: int) -> Iterator[Found]:
    if depth >= MAX_ARCHIVE_DEPTH:
        raise LexitoneError(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
    for member, _, stream in members(head, content.stream):
        if not NOT_DOCUMENTS.search(member):
            inner = f"{name}/{member.removeprefix('./')}"
            try:
                with naming(inner):
                    yield from _documents(inner, replace(content, stream=stream), depth + 1)
            except LexitoneError as error:
                yield Unread(describe(error))


def _refusal(name: str, kind: FileKind | None) -> str:
    if kind == FileKind.TABLE:
        return "this is a table, and no document; score its rows with --input"
    advice = "save it as docx" if suffix_of(name) in (".doc", ".pages") else "if it is plain text, call it .txt"
    return f"this is {FileKind.OTHER.value}" + f"; {advice}" * (kind is None)
