"""A web page's story, by trafilatura; also from a page that a browser saved as one file."""

import email
import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document, iso_date
from lexitone.io.documents.trees import NOT_SHOWN, Role, html_tree, tree_paragraphs
from lexitone.io.lines import decoded_as

MAX_PAGE_BYTES, HEAD_BYTES, MAX_NAMES = 20_000_000, 100_000, 300
# What lies over the story, or in the middle of it.
OVERLAYS = "//dialog | //*[@role='dialog' or @role='alertdialog' or @aria-modal='true'] | body/header[not(.//h1)]"
CODE = "//pre[code] | //*[contains(@class, 'highlight')]/pre"
# Words of an id or class. One such as "has-gallery" only describes the story, and a blog's own tags are classes too.
FURNITURE = re.compile(
    r"(?<!\S)(?!\S*?(?<![a-z])(?:tag|category|format|has|with|no)-)\S*?"
    r"(?:cookie.?(?:ba|consent|notice|law|pop|message)|consent.?(?:ba|manager|modal)|gdpr.?(?:ba|notice)|onetrust"
    r"|gallery|carousel|slideshow|sr-only|visually.?hidden)"
    r"|(?<!\S)(?:user-|reader-)?comment(?!\S)",
    re.IGNORECASE,
)
STORY = re.compile(r"(?<!\S)(?:post|entry|story|article)(?:[-_]+(?:body|content|text))?(?!\S)", re.IGNORECASE)
# The library takes a shorter story for a failure, and falls back on bare text. But a page may be that short.
SHORTEST_STORY, SHORTEST_SHARE = 250, 0.25
# Of the library's own tree.
ROLES = {
    **dict.fromkeys(("p", "head", "item", "list", "row", "cell", "table", "div"), Role.BLOCK),
    "lb": Role.LINE_END,
    "del": Role.HIDDEN,
}


def read_page(content: Content) -> Iterator[Document]:
    yield _story(content.data(MAX_PAGE_BYTES), content.encoding)


def read_saved_page(content: Content) -> Iterator[Document]:
    message = email.message_from_bytes(content.data())
    if not (page := next((part for part in message.walk() if part.get_content_type() == "text/html"), None)):
        raise LexitoneError("the file holds no web page")
    data: Any = page.get_payload(decode=True)
    if len(data) > MAX_PAGE_BYTES:
        raise LexitoneError(f"the page is larger than {MAX_PAGE_BYTES // 10**6} MB")
    yield _story(data, content.encoding, page.get_content_charset())


def _story(data: bytes, encoding: str | None, declared: str | None = None) -> Document:
    import trafilatura
    from bs4.dammit import EncodingDetector
    from trafilatura.settings import Extractor

    logging.getLogger("trafilatura").disabled = True
    declared = declared or EncodingDetector.find_declared_encoding(data[:HEAD_BYTES], True, True)
    tree = html_tree(decoded_as(data, encoding, declared))
    about = trafilatura.extract_metadata(tree, extensive=False)
    _clear(tree)
    options = Extractor(comments=False)
    options.min_extracted_size = min(SHORTEST_STORY, int(SHORTEST_SHARE * len(trafilatura.html2txt(tree))) + 1)
    story: Any = trafilatura.bare_extraction(tree, options=options)
    if story is None or not (paragraphs := list(tree_paragraphs(story.body, _role))):
        raise LexitoneError("the page holds no story; one that a script fills in must be saved from a browser")
    return Document(paragraphs, about.title, about.author, iso_date(about.date), about.sitename)


def _clear(tree: Any) -> None:
    """A page may hide its whole story until a script has run, or while a dialogue is open."""
    names = ((each, f"{each.get('id')} {each.get('class')}"[:MAX_NAMES]) for each in tree.iter())
    named = {each for each, name in names if FURNITURE.search(name) and not STORY.search(name)}
    landmarks = [*tree.iter("main", "h1"), *(each for each in tree.iter("article") if each not in named)]
    holding = Counter(holder for each in landmarks for holder in (each, *each.iterancestors()))
    holding_all = {tree, *tree.iter("body"), *(each for each, count in holding.items() if count == len(landmarks))}
    hidden = set(tree.xpath(NOT_SHOWN))
    for element in {
        *tree.xpath(f"{OVERLAYS} | {CODE}"),
        *(hidden - holding_all),
        *(named - holding.keys() - holding_all),
    } - {tree}:
        element.drop_tree()
    for element in holding_all:
        for name in ("aria-hidden", "hidden", "style"):
            element.attrib.pop(name, None)
    if tree.xpath("body/p[normalize-space()]") and not tree.xpath("//main | //article"):
        tree.body.tag = "article"  # Outside any box, the library would pass over headings and lists.
        tree.append(body := tree.makeelement("body"))
        body.append(tree.find("article"))
    for element in tree.xpath("//p//time"):  # The library would take it out of its sentence.
        element.tag = "span"
    for element in tree.iter("q"):  # The library would set it off as a block, and so cut its sentence.
        element.tag = "span"
        element.text, element.tail = f"“{element.text or ''}", f"”{element.tail or ''}"


def _role(element: Any) -> Role:
    if element.tag == "quote":
        return Role.BLOCK if element.get("rend") == "pre" else Role.QUOTATION
    return ROLES.get(element.tag, Role.INLINE)
