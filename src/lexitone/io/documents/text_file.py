"""A text file. It may hold HTML or wikitext, whatever it is called."""

import io
from collections.abc import Iterator

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import MAX_CHARACTERS, Content, Document
from lexitone.io.documents.web_page import read_page
from lexitone.io.documents.wiki_page import wikitext_document
from lexitone.io.file_kinds import FileKind, markup_in
from lexitone.io.json_tables import JSON_START
from lexitone.io.lines import unwrapped
from lexitone.text.spans import Paragraph

MAX_BYTES = 4 * MAX_CHARACTERS
WIKITEXT_SIGNS = ("[[", "{{", "<ref", "</ref>", "'''", "\n==")  # Any one of them may be in plain text.


def read_text(content: Content) -> Iterator[Document]:
    text = content.text(MAX_BYTES)
    if len(text) > MAX_CHARACTERS:
        raise LexitoneError(f"the document has more than {MAX_CHARACTERS:,} characters")
    if JSON_START.match(text[:1000].encode()):
        raise LexitoneError("this is JSON, and no document; score its rows with --input")
    if markup_in(text[:100]) == FileKind.PAGE:
        yield from read_page(Content(io.BytesIO(text.encode()), "utf-8"))
    elif sum(sign in text for sign in WIKITEXT_SIGNS) > 1:
        yield wikitext_document(text)
    else:
        yield Document([Paragraph(unwrapped(text))])  # Whole, so that offsets point into the file.
