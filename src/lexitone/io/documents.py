"""The text of documents: plain text, Markdown, HTML, Word and PDF, also inside archives."""

import io
import logging
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from lexitone.errors import LexitoneError, describe
from lexitone.io.finding import NOT_DOCUMENTS, find_files
from lexitone.io.lines import is_wrapped, text_lines, unmarked
from lexitone.io.streams import decompressed, is_archive, members, naming

MAX_FILE_BYTES, MAX_CHARACTERS, MAX_UNPACKED_BYTES = 100_000_000, 10_000_000, 300_000_000
MAX_PDF_PAGES, MAX_TAGS, MAX_OPEN_TAGS, MAX_ARCHIVE_DEPTH = 5000, 1_000_000, 10_000, 3
TABLES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".parquet"}
NOT_TEXT = "script,style,noscript,template,svg,nav,aside,footer,form button,select,pre,[hidden],[aria-hidden=true]"
BLOCKS = "p,div,li,tr,td,th,h1,h2,h3,h4,h5,h6,section,article,blockquote,figcaption,dd,dt,br,hr"
BLOCK_END = "\ue002"
NESTING_TAG = re.compile(r"<(/?)(?:div|span|section|blockquote|[ou]l|table|font|b|i|em|strong|a)\b", re.IGNORECASE)


class Document(NamedTuple):
    name: str
    text: str
    problem: str = ""  # Why it could not be read.


def find_documents(entries: Iterable[str]) -> list[str]:
    """Files inside the working folder get a relative path."""
    here = f"{Path.cwd().resolve()}/"
    return [path.removeprefix(here) for path in find_files(entries, skip=NOT_DOCUMENTS)]


def read_documents(paths: Iterable[str], encoding: str | None = None) -> Iterator[Document]:
    for path in paths:
        try:
            with naming(path), Path(path).open("rb") as file:
                yield from _documents(path, file, encoding, 0)
        except LexitoneError as error:
            yield Document(path, "", describe(error))


def _documents(name: str, file: IO[bytes], encoding: str | None, depth: int) -> Iterator[Document]:
    head, stream = decompressed(file)
    if not is_archive(head) or _is_office_document(head, stream):
        yield Document(name, _text(name, head, whole_file(stream), encoding))
        return
    if depth >= MAX_ARCHIVE_DEPTH:
        raise LexitoneError(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
    for member, _, content in members(head, stream):
        if not NOT_DOCUMENTS.search(member):
            inner = f"{name}/{member.removeprefix('./')}"
            try:
                with naming(inner):
                    yield from _documents(inner, io.BytesIO(whole_file(content)), encoding, depth + 1)
            except LexitoneError as error:
                yield Document(inner, "", describe(error))


def _is_office_document(head: bytes, stream: IO[bytes]) -> bool:
    if not head.startswith(b"PK") or not stream.seekable():
        return False
    names = zipfile.ZipFile(stream).namelist()
    stream.seek(0)
    return "[Content_Types].xml" in names or "mimetype" in names


def whole_file(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while chunk := stream.read(1 << 20):
        data += chunk
        if len(data) > MAX_FILE_BYTES:
            raise LexitoneError(f"the file is larger than {MAX_FILE_BYTES // 10**6} MB")
    return bytes(data)


def _text(name: str, head: bytes, data: bytes, encoding: str | None) -> str:
    suffixes = {suffix.lower() for suffix in PurePosixPath(name).suffixes[-2:]}
    if suffixes & TABLES:
        raise LexitoneError("this is a table, and no document; score its rows with --input")
    if head.startswith(b"%PDF") or ".pdf" in suffixes:
        text = _pdf_text(data)
    elif head.startswith(b"PK") or ".docx" in suffixes:
        text = _word_text(data)
    elif head.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise LexitoneError("this is RTF, or an old or password-protected Word file; save it as docx")
    else:
        text = "".join(text_lines(unmarked(io.BytesIO(data), encoding), MAX_FILE_BYTES))
        if suffixes & {".html", ".htm", ".xhtml"} or re.match(r"\s*<(?:!doctype html|html)", text, re.IGNORECASE):
            text = html_text(text)
        else:
            text = _markdown_text(text) if suffixes & {".md", ".markdown"} else unwrapped(text)
    if len(text) > MAX_CHARACTERS:
        raise LexitoneError(f"the document has more than {MAX_CHARACTERS:,} characters")
    return text


def unwrapped(text: str) -> str:
    """Line ends in mid-sentence become spaces. Every character keeps its place."""
    lines = text.splitlines(keepends=True)
    return "".join(
        line.rstrip().ljust(len(line)) if is_wrapped(line.strip(), following.strip()) else line
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )


def html_text(page: str) -> str:
    """A line for each block of the page's main content. A block quotation gets quotation marks."""
    tags = NESTING_TAG.findall(page)
    if page.count("<") > MAX_TAGS or len(tags) - 2 * tags.count("/") > MAX_OPEN_TAGS:
        raise LexitoneError(f"the page has more than {MAX_TAGS:,} tags, or more than {MAX_OPEN_TAGS:,} left open")
    tree = LexborHTMLParser(page)
    for node in reversed(tree.css(f"{NOT_TEXT},body > header")):
        node.decompose(recursive=False)
    articles = tree.css("article")
    root = articles[0] if len(articles) == 1 else tree.css_first("main") or tree.body
    if root is None:
        return ""
    quotations = root.css("blockquote p, blockquote:not(:has(p)), q")
    for node in root.css(BLOCKS):
        node.insert_before(BLOCK_END)
        node.insert_after(BLOCK_END)
    for node in quotations:
        if node.first_child and node.last_child and not node.text().lstrip().startswith(('"', "“", "„", "«")):
            node.first_child.insert_before("“")
            node.last_child.insert_after("”")
    return "\n".join(line for block in root.text().split(BLOCK_END) if (line := " ".join(block.split())))


def _markdown_text(text: str) -> str:
    from markdown_it import MarkdownIt

    without_front_matter = re.sub(r"\A---\r?\n(?:.*\n){1,100}?---\r?\n", "", text)
    return html_text(MarkdownIt("commonmark").enable("table").render(without_front_matter))


def open_word(data: bytes) -> Any:
    import docx

    if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
        raise LexitoneError(f"the document unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
    try:
        return docx.Document(io.BytesIO(data))
    except (KeyError, ValueError, SyntaxError):
        raise LexitoneError("this is not a Word document; save it as docx") from None


def _word_text(data: bytes) -> str:
    lines = []
    for element in open_word(data).element.body.xpath(".//w:p[not(ancestor::w:p)]"):  # Those in tables too.
        # Tracked insertions are text, which the paragraph's own `text` leaves out.
        line = "".join(
            run.text for run in element.xpath(".//w:r[not(ancestor::w:del or ancestor::w:txbxContent)]")
        ).strip()
        is_quotation = "Quote" in (element.style or "") and not line.startswith(('"', "“"))
        lines.append(f"“{line}”" if is_quotation and line else line)
    return "\n".join(filter(None, lines))


def _pdf_text(data: bytes) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    try:
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        if len(pages) > MAX_PDF_PAGES:
            raise LexitoneError(f"the PDF has more than {MAX_PDF_PAGES:,} pages")
        text = "\n".join(page.extract_text() for page in pages)
    except LexitoneError:
        raise
    except Exception as error:  # The library lets errors of any kind out of a damaged file.
        raise LexitoneError(f"the PDF is damaged, or protected by a password ({error})") from None
    if not text.strip():
        raise LexitoneError("the PDF holds no text; a scan needs OCR first")
    return re.sub(r" {2,}", " ", unwrapped(re.sub(r"(?<=[a-zäöü])-\n(?=[a-zäöü])", "", text)))
