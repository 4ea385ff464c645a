"""Rendered pages. A byte scan finds the article's own paragraphs, and Lexbor parses only those."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from selectolax.lexbor import LexborHTMLParser

from lexitone.corpus.article import Drops, Page
from lexitone.errors import LexitoneError
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Paragraph

MAX_PARAGRAPH_TAGS = 20_000
PARSED_TOGETHER = 500  # Paragraphs. Starting the parser is slow, and one large tree takes much memory.
CONTENT_ROOT = b'id="mw-content-text"'
HEAD_BYTES = 30_000
TITLE = re.compile(rb"<title[^<>]{0,200}>([^<]{1,1000})</title>", re.IGNORECASE)
SITE_SUFFIX = re.compile(r" [-–—] Wikip[eé]dia\b.*$")
NAMESPACE = re.compile(rb'Namespace(?:Number":\s?|" content=")(-?\d+)')
REDIRECTS = (b'http-equiv="refresh"', b'rel="mw:PageProp/redirect"')

# Boxes whose paragraphs are not the article's prose. Other <div> elements only lay the prose out.
FURNITURE_TAGS = ("table", "figure", "ul", "ol", "dl", "nav", "aside", "header", "footer")
FURNITURE_CLASSES = (
    "thumb infobox navbox sidebar side-box hatnote reflist refbegin references asbox ambox metadata noprint gallery "
    "bandeau boilerplate printfooter catlinks toc mw-indicator NavFrame hintergrundfarbe templatequotecite"
).split()
HIDDEN_INLINE = (
    "sup.reference,sup.mw-ref,.mw-ref,.noprint,.Inline-Template,.need_ref_tag,.mwe-math-element,#coordinates,"
    '.mw-editsection,.templatequotecite,style,script,math,[style*="display:none"],[style*="display: none"]'
)
ATTRIBUTION = "cite,footer,.quotebox-cite"

_FURNITURE = re.compile(
    rb"""(?:class|id)=["'](?:[^"'<>]{0,200} )?(?:%b)|display: ?none""" % "|".join(FURNITURE_CLASSES).encode()
)
_QUOTE_BOX = re.compile(rb"""class=["'](?:[^"'<>]{0,200} )?(?:cquote|rquote|quotebox-quote)""")
_STRUCTURE = ("p", "div", "blockquote", "script", "style", *FURNITURE_TAGS)
_TAG = re.compile(rb"<(/?)(%b)[\s>]|<!--" % "|".join(_STRUCTURE).encode(), re.IGNORECASE)
_SEPARATOR = "\ue002"


def _prefix_table() -> np.ndarray:
    """Which pairs of bytes after "<" can start a structural tag. Most tags are links and spans, which cannot."""
    table = np.zeros(1 << 16, bool)
    names = [*_STRUCTURE[1:], "p>", "p ", "p\n", "p\t", "p\r", "!-"]
    for name in names + [name.upper() for name in names]:
        table[int.from_bytes(name[:2].encode(), "little")] = True
    return table


_STRUCTURAL_PREFIX = _prefix_table()
_LOWER_CASE = 0x2020
# Inside a box that is passed over, only its own kind of tag matters, and what can hide one.
_WATCHED_INSIDE = {
    name.encode(): {int.from_bytes(each[:2].encode(), "little") for each in (name, "!-", "script", "style")}
    for name in _STRUCTURE
}


def html_page(name: str, data: bytes, drops: Drops) -> Iterator[Page]:
    head = data[:HEAD_BYTES]
    if (namespace := NAMESPACE.search(head)) and int(namespace[1]):
        drops.add("not an article")
    elif len(data) < HEAD_BYTES and any(sign in head for sign in REDIRECTS):
        drops.add("redirect")
    elif head[:2000].lower().count(b"<html") and not re.search(rb"(?i)</(?:html|body)>", data[-HEAD_BYTES:]):
        raise EOFError
    else:
        title = TITLE.search(head)
        yield Page(SITE_SUFFIX.sub("", html.unescape(title[1].decode().strip())) if title else name, "html", data)


def _candidates(page: bytes, start: int) -> Iterable[tuple[int, int]]:
    """Where a structural tag may begin, and the code of its first two letters."""
    size = len(page) - 3
    if size <= 0:
        return ()
    opening = np.flatnonzero(np.frombuffer(page, np.uint8, size)[start:] == ord("<")) + start
    pairs = np.ndarray(size + 1, "<u2", page, 1, (1,))
    codes = pairs[opening + (pairs[opening] & 0xFF == ord("/"))]
    structural = _STRUCTURAL_PREFIX[codes]
    return zip(opening[structural].tolist(), (codes[structural] | _LOWER_CASE).tolist(), strict=True)


@lru_cache(4096)  # Most opening tags recur on every page.
def _role(name: bytes, opening_tag: bytes) -> str:
    if name == b"blockquote" or _QUOTE_BOX.search(opening_tag):
        return "quotation"
    return "layout" if name == b"div" and not _FURNITURE.search(opening_tag) else "furniture"


def prose_fragments(page: bytes) -> list[tuple[bytes, bool]]:
    """The markup of each paragraph outside page furniture, and whether it is a block quotation."""
    fragments = []
    root = page.find(CONTENT_ROOT)
    boxes = 0  # Open <div> elements that are not furniture.
    start = -1  # Of the open paragraph.
    inside, depth, quotation = b"", 0, -1  # The furniture or quotation being passed over.
    skip_to = 0
    for at, code in _candidates(page, root + 1):
        if at < skip_to or (inside and code not in _WATCHED_INSIDE[inside]) or not (tag := _TAG.match(page, at)):
            continue
        closing, name = tag[1], (tag[2] or b"").lower()
        if not name or (name in (b"script", b"style") and not closing):
            end = page.find(b"</" + tag[2] if name else b"-->", at)
            skip_to = end if end >= 0 else len(page)
        elif inside:
            if name == inside:
                depth += -1 if closing else 1
                if not depth:
                    if quotation >= 0:
                        fragments.append((page[quotation:at], True))
                    inside = b""
        elif name not in (b"script", b"style"):
            if start >= 0:  # Any other block ends a paragraph, with or without </p>.
                fragments.append((page[start:at], False))
                start = -1
            if closing:
                boxes -= name == b"div"
                if boxes < 0 and root >= 0:
                    break
            elif name == b"p":
                start = at
            else:
                role = _role(name, page[at : at + 400].partition(b">")[0])
                if role == "layout":
                    boxes += 1
                else:
                    inside, depth, quotation = name, 1, at if role == "quotation" else -1
    if start >= 0:
        fragments.append((page[start:], False))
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
