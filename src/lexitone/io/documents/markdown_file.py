"""Markdown, by markdown-it. Code is left out."""

import re
from collections.abc import Iterator

from lexitone.io.documents.document import Content, Document, iso_date
from lexitone.io.documents.trees import html_paragraphs

MAX_BYTES = 10_000_000
RAW_TAGS = ("script", "style", "pre", "title", "textarea")  # Left open, each would swallow the rest.
# Between two rules there may as well be prose. Front matter starts with a key, and its lines have keys or indents.
FRONT_MATTER = re.compile(
    r"(---|\+\+\+)\r?\n(?:#.*\n)*(?=[\w\"'-]+ *[:=])(?:(?:[\w\"'. -]{1,40}[:=].*|[ \t#\[\]-].*|\r?)\n){1,200}?\1(?=\s)"
)
FIELD = re.compile(r"""(?im)^(title|author|date) *[:=] *["']?(\w.{0,300}?)["']?\s*$""")


def read_markdown(content: Content) -> Iterator[Document]:
    yield markdown_document(content.text(MAX_BYTES))


def markdown_document(source: str) -> Document:
    from markdown_it import MarkdownIt

    front = found[0] if (found := FRONT_MATTER.match(source)) else ""
    about = {key.lower(): value for key, value in FIELD.findall(front)}
    is_html = all(source.count(f"<{tag}") <= source.count(f"</{tag}") for tag in RAW_TAGS)
    page = MarkdownIt("commonmark", {"html": is_html}).enable(["table", "strikethrough"]).render(source[len(front) :])
    return Document(
        html_paragraphs(page, "//pre"), about.get("title"), about.get("author"), iso_date(about.get("date"))
    )
