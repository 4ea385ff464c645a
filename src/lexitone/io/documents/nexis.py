"""A download from Nexis, which is many articles in one file."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from lexitone.io.documents.document import Document
from lexitone.text.spans import Paragraph

BODY, END = "Body", "End of Document"
AFTER_BODY = re.compile(r"(?:Classification|Graphic|Notes)$|Load-Date:")
BYLINE, YEAR = re.compile(r"Byline:\s*(?:By\s+)?(.*)", re.IGNORECASE), re.compile(r"\b(?:19|20)\d\d\b")
FIELD = re.compile(r"Copyright\b|(?:Section|Length|Byline|Dateline|Highlight):")
MASTHEAD_LINES = 4


def articles_in(document: Document) -> Iterator[Document]:
    """Any other document is its own only article."""
    lines = [text for text, _ in document.paragraphs]
    if END not in lines or BODY not in lines[: lines.index(END)] or not any(map(FIELD.match, lines)):
        yield document
        return
    start = 0
    for end in [*(at for at, line in enumerate(lines) if line == END), len(lines)]:
        if BODY in lines[start:end]:
            body = lines.index(BODY, start)
            yield _article(lines[start:body], document.paragraphs[body + 1 : end])
        elif any(map(FIELD.match, lines[start:end])):  # A headline alone.
            yield _article(lines[start:end], [])
        start = end + 1


def _article(head: Sequence[str], rest: Sequence[Paragraph]) -> Document:
    """The headline, the publication and the date stand just above the fields. A cover page may come before them."""
    body = list(takewhile(lambda paragraph: not AFTER_BODY.match(paragraph.text), rest))
    author = next((found[1] for line in head if (found := BYLINE.match(line))), None)
    fields = next((at for at, line in enumerate(head) if at > 1 and FIELD.match(line)), len(head))
    for at in reversed(range(max(fields - MASTHEAD_LINES, 2), fields)):
        if date := _date_in(head[at]):
            return Document(body, head[at - 2], author, date, head[at - 1])
    return Document(body, head[max(fields - 2, 0)] if head else None, author)


def _date_in(line: str) -> datetime.date | None:
    """As in "March 14, 2026 Saturday 5:03 PM GMT", in the publication's language."""
    if len(line) > 100 or not (year := YEAR.search(line)):
        return None
    import dateparser

    found = dateparser.parse(
        line[: year.end()], settings={"REQUIRE_PARTS": ["month", "year"], "PREFER_DAY_OF_MONTH": "first"}
    )
    return found and found.date()
