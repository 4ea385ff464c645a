"""RTF, by striprtf."""

import re
from collections.abc import Iterator

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document, iso_date
from lexitone.io.documents.trees import QUOTATION_STYLE
from lexitone.text.spans import MARKUP_OPEN, Paragraph

MAX_BYTES, MAX_FONT_TABLE_BYTES = 50_000_000, 200_000
INSIDE = r"(?:[^{}\\]++|\\.)*+"  # What a group holds, if it holds no other.
# The library would read hidden and deleted text, and add each link's address. It is also slow over a picture.
UNSHOWN = re.compile(
    rf"(?s)\{{(?=(?:\s*\\[a-z]+-?\d*){{0,40}}?\s*\\(?:v|deleted)(?![a-z0])){INSIDE}\}}"
    r"|\\v(?![a-z0])[^{}]{0,2000}?\\v0 ?|\\field(?![a-z])|[0-9a-fA-F]{60}[0-9a-fA-F\r\n]*"
)
STYLE = re.compile(r"\{\\s(\d+)\\[^{};]{0,2000}? ([^\\{};]{1,100});\}")
PARAGRAPH_STYLE = re.compile(r"\\pard(?:\\plain)? ?\\s(\d+)\b")
CREATED = re.compile(r"\\creatim\\yr(\d{4})\\mo(\d\d?)\\dy(\d\d?)")
CODE_PAGE, CELL_END = re.compile(r"\\ansicpg\d+"), re.compile(r"\\(?:nest)?cell(?![a-z])")


def read_rtf(content: Content) -> Iterator[Document]:
    source = content.data(MAX_BYTES).decode("latin-1")  # It is ASCII, and names its own encodings.
    if not source.lstrip("ï»¿ \r\n").startswith("{\\rtf"):
        raise LexitoneError("this is not RTF")
    quoting = {number for number, name in STYLE.findall(source) if QUOTATION_STYLE.search(name)}
    marked = PARAGRAPH_STYLE.sub(lambda found: f"{found[0]} " + MARKUP_OPEN * (found[1] in quoting), source)
    lines = _plain(CELL_END.sub(r"\\par", UNSHOWN.sub("", marked))).split("\n")
    paragraphs = [
        Paragraph(text, MARKUP_OPEN in line) for line in lines if (text := line.replace(MARKUP_OPEN, "").strip())
    ]
    code_page, created = CODE_PAGE.search(source), CREATED.search(source)
    title, author = (
        found and _plain(f"{{{code_page[0] if code_page else ''} {found[1]}}}")
        for found in (re.search(rf"\{{\\{name} ({INSIDE})\}}", source) for name in ("title", "author"))
    )
    yield Document(paragraphs, title, author, iso_date(created and "{}-{:0>2}-{:0>2}".format(*created.groups())))


def _plain(source: str) -> str:
    from striprtf.striprtf import font_table_group, rtf_to_text

    if len(font_table_group(source)) > MAX_FONT_TABLE_BYTES:  # The library's search in it is quadratic.
        raise LexitoneError(f"the RTF's table of fonts is damaged, or longer than {MAX_FONT_TABLE_BYTES:,} bytes")
    try:
        text = rtf_to_text(source, errors="replace")
    except (LookupError, ValueError, TypeError) as error:
        raise LexitoneError(f"the RTF is damaged ({error})") from None
    # An emoji comes as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
