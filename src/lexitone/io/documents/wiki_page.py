"""A page of wikitext, read as a corpus's articles are, but with its lists and replies."""

import re
from collections.abc import Iterator

from lexitone.io.documents.document import Content, Document
from lexitone.io.drafts.prose import Break, Part, Stretch, without_references
from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.text.guess import likeliest_language
from lexitone.text.lookup import get_language, hidden_namespaces
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Paragraph

MAX_BYTES, LANGUAGE_SAMPLE_CHARACTERS = 10_000_000, 20_000
HEADING, LIST_ITEM = re.compile(r"(={2,6})([^=].{0,200}?)=+\s*"), re.compile(r"(?m)^[*#:;]+ *(.*)")
MARKS = str.maketrans({MARKUP_OPEN: "“", MARKUP_CLOSE: "”"})


def read_wikitext(content: Content) -> Iterator[Document]:
    yield wikitext_document(content.text(MAX_BYTES))


def wikitext_document(source: str) -> Document:
    language = get_language(likeliest_language(source[:LANGUAGE_SAMPLE_CHARACTERS]) or "en")
    kept = without_references(map(_part, source.splitlines()))
    prose = "\n".join(part.text if isinstance(part, Stretch) else "==" for part in kept)
    paragraphs = wikitext_paragraphs(LIST_ITEM.sub(r"\n\1\n", prose), language, tuple(hidden_namespaces()))
    return Document([Paragraph(" ".join(text.translate(MARKS).split()), block) for text, block in paragraphs])


def _part(line: str) -> Part:
    heading = HEADING.fullmatch(line)
    return Break(len(heading[1]), heading[2].strip()) if heading else Stretch(0, 0, line)
