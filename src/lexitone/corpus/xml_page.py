"""Find and parse a <page> of a dump. Expat is slow on wikitext's many entities, so a kernel reads the text itself."""

from contextlib import suppress
from xml.etree import ElementTree

from lexitone.io.wiki.markup import GREATER, LESS, SLASH, byte_at, name_of, place_in, read_name
from lexitone.kernels.marking import copy, find, kernel, suited

AMPERSAND, SEMICOLON = b"&;"
PAGE = name_of("page")
ENTITIES = tuple(map(name_of, ("lt", "gt", "quot", "amp", "apos")))
MEANINGS = tuple(b"<>\"&'")


def next_page_tag(dump: bytes, start: int) -> int:
    """Where <page> or </page> next stands, or else the length of the data."""
    return suited(_next_page_tag, 0)(dump, start)


def parse_page(element: bytes) -> ElementTree.Element:
    """Whatever is unusual, such as another entity, a carriage return or damage, is left to Expat."""
    end = element.rfind(b"</text>")
    tag = element.rfind(b"<", 0, end)
    start = element.find(b">", tag) + 1
    is_last_text = 0 < start < end and element.startswith(b"<text", tag) and element.find(b"<text", end) < 0
    if is_last_text and b"\r" not in element and b"\0" not in element:
        text = bytearray(end - start)
        size = suited(_unescape, end - start)(element, start, end, text)
        with suppress(ElementTree.ParseError, UnicodeError):
            page = ElementTree.fromstring(element[:start] + element[end:])
            holders = list(page.iter("text"))
            if size >= 0 and holders and not holders[-1].text:
                holders[-1].text = str(memoryview(text)[:size], "utf-8")
                return page
    return ElementTree.fromstring(element)


@kernel
def _next_page_tag(dump: bytes, start: int) -> int:
    at = find(dump, LESS, start)
    while at < len(dump):
        name, end = read_name(dump, at + 1 + (byte_at(dump, at + 1) == SLASH))
        if name == PAGE and byte_at(dump, end) == GREATER:
            break
        at = find(dump, LESS, end)
    return at


@kernel
def _unescape(element: bytes, start: int, end: int, text: bytearray) -> int:
    """Returns the size of the text, or -1 if it has an entity that is not known here."""
    size = 0
    at = find(element, AMPERSAND, start)
    while at < end:
        name, name_end = read_name(element, at + 1)
        if name not in ENTITIES or byte_at(element, name_end) != SEMICOLON:
            return -1
        size = copy(element, start, at, text, size)
        text[size] = MEANINGS[place_in(ENTITIES, name)]
        size, start = size + 1, name_end + 1
        at = find(element, AMPERSAND, start)
    return copy(element, start, end, text, size)
