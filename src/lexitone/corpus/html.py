"""Rendered pages. A byte scan finds the article's own paragraphs, and Lexbor parses only those."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from lexitone.corpus.article import Drops, Page
from lexitone.corpus.html_structure import BLOCKQUOTE, CLOSING, DIV, NEVER_CLOSED, PARAGRAPH, structural_tags
from lexitone.errors import LexitoneError
from lexitone.kernels.marking import suited
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Paragraph

MAX_PARAGRAPH_TAGS = 20_000
# Paragraphs. Starting the parser is slow, and one large tree takes much memory.
PARSED_TOGETHER = 500  # For speed.
CONTENT_ROOT = b'id="mw-content-text"'
HEAD_BYTES = 30_000
TITLE = re.compile(rb"<title[^<>]{0,200}>([^<]{1,1000})</title>", re.IGNORECASE)
SITE_SUFFIX = re.compile(r" [-–—] Wikip[eé]dia\b.*$")
NAMESPACE = re.compile(rb'Namespace(?:Number":\s?|" content=")(-?\d+)')
PAGE_END = re.compile(rb"</(?:html|body)>", re.IGNORECASE)
REDIRECTS = (b'http-equiv="refresh"', b'rel="mw:PageProp/redirect"')

# Boxes whose paragraphs are not the article's prose. Other <div> elements only lay the prose out.
FURNITURE_CLASSES = (
    "thumb infobox navbox sidebar side-box hatnote reflist refbegin references asbox ambox metadata noprint gallery "
    "bandeau boilerplate printfooter catlinks toc mw-indicator NavFrame hintergrundfarbe templatequotecite"
).split()
HIDDEN_INLINE = (
    "sup.reference,sup.mw-ref,.mw-ref,.noprint,.Inline-Template,.need_ref_tag,.mwe-math-element,#coordinates,"
    ".mw-editsection,.templatequotecite,style,script,math,code,kbd,samp,tt,"
    '[style*="display:none"],[style*="display: none"]'
)
ATTRIBUTION = "cite,footer,.quotebox-cite"

_FURNITURE = re.compile(
    rb"""(?:class|id)=["'](?:[^"'<>]{0,200} )?(?:%b)|display: ?none""" % "|".join(FURNITURE_CLASSES).encode()
)
_QUOTE_BOX = re.compile(rb"""class=["'](?:[^"'<>]{0,200} )?(?:cquote|rquote|quotebox-quote)""")
_SEPARATOR = "\ue002"


def html_page(name: str, data: bytes, drops: Drops) -> Iterator[Page]:
    head = data[:HEAD_BYTES]
    if (namespace := NAMESPACE.search(head)) and int(namespace[1]):
        drops.add("not an article")
    elif len(data) < HEAD_BYTES and any(sign in head for sign in REDIRECTS):
        drops.add("redirect")
    elif b"<html" in head[:2000].lower() and not (PAGE_END.search(data[-100:]) or PAGE_END.search(data[-HEAD_BYTES:])):
        raise EOFError
    else:
        title = TITLE.search(head)
        yield Page(SITE_SUFFIX.sub("", html.unescape(title[1].decode().strip())) if title else name, "html", data)


@lru_cache(4096)  # Most opening tags recur on every page.
def _role(kind: int, opening_tag: bytes) -> str:
    if kind == BLOCKQUOTE or _QUOTE_BOX.search(opening_tag):
        return "quotation"
    return "layout" if kind == DIV and not _FURNITURE.search(opening_tag) else "furniture"


def prose_fragments(page: bytes) -> list[tuple[bytes, bool]]:
    """The markup of each paragraph outside page furniture, and whether it is a block quotation."""
    root = page.find(CONTENT_ROOT)
    tags = suited(structural_tags, len(page))(page, root + 1)
    fragments = []
    number = boxes = 0  # Open <div> elements that are not furniture.
    while number < len(tags) and (boxes >= 0 or root < 0):
        at, kind, closer = tags[number]
        number += 1
        if closer == CLOSING:
            boxes -= kind == DIV
        elif kind == PARAGRAPH:  # Any other block ends it, with or without </p>.
            fragments.append((page[at : tags[number][0] if number < len(tags) else None], False))
        elif (role := _role(kind, page[at : at + 400].partition(b">")[0])) == "layout":
            boxes += 1
        else:
            if role == "quotation" and closer != NEVER_CLOSED:
                fragments.append((page[at : tags[closer][0]], True))
            number = closer + 1
    return fragments


def html_paragraphs(page: bytes) -> list[Paragraph]:
    fragments = prose_fragments(page)
    # Tree building is quadratic in the depth of nesting, which the number of tags bounds.
    if any(len(markup) > 3 * MAX_PARAGRAPH_TAGS and markup.count(b"<") > MAX_PARAGRAPH_TAGS for markup, _ in fragments):
        raise LexitoneError(f"a paragraph has more than {MAX_PARAGRAPH_TAGS:,} tags")
    plain = [markup for markup, block in fragments if not block]
    prose = (text for at in range(0, len(plain), PARSED_TOGETHER) for text in _texts(plain[at : at + PARSED_TOGETHER]))
    paragraphs = []
    for markup, block in fragments:
        text = (_text(markup, block=True) if block else next(prose)).replace("\n", " ").strip()
        if text:
            paragraphs.append(Paragraph(text.strip("“”\n ") if block else text, block))
    return paragraphs


def _texts(paragraphs: list[bytes]) -> list[str]:
    texts = _text(_SEPARATOR.encode().join(paragraphs)).split(_SEPARATOR)
    # Unbalanced markup can swallow a separator.
    return texts if len(texts) == len(paragraphs) else [_text(markup) for markup in paragraphs]


def _text(markup: bytes, block: bool = False) -> str:
    tree = LexborHTMLParser(markup.decode())
    for node in reversed(tree.css(f"{HIDDEN_INLINE},{ATTRIBUTION}" if block else HIDDEN_INLINE)):
        node.decompose(recursive=False)
    for node in tree.css("br,q,p,div,td,dd,li" if block else "br,q"):
        if node.tag == "q":
            node.insert_before(MARKUP_OPEN)
        node.insert_after(MARKUP_CLOSE if node.tag == "q" else " ")
    return tree.body.text() if tree.body else ""


def soup_paragraphs(page: bytes) -> list[Paragraph]:
    """Every <p> of the page through Beautiful Soup, as in the thesis."""
    from bs4 import BeautifulSoup

    texts = (node.get_text() for node in BeautifulSoup(page.decode(), "html.parser").find_all("p"))
    return [Paragraph(" ".join(words)) for text in texts if (words := text.split())]
