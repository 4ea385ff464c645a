"""Wikitext to paragraphs, in linear time whatever is left unclosed."""

import html
import re
from collections import Counter
from collections.abc import Callable

from lexitone.io.wiki.hidden_tags import without_hidden_tags
from lexitone.io.wiki.links import keep_labels, without_hidden_links
from lexitone.io.wiki.markup import BAR, DASH, NEWLINE, SPACE, SPACES, after_spaces, byte_at
from lexitone.io.wiki.templates import BLOCK_CLOSE, BLOCK_OPEN, Templates
from lexitone.kernels.marking import copy, find, kernel, suited
from lexitone.text.language import Language
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Paragraph

TABLE_EDGE = re.compile(rb"\n(?:[ :]*+(\{\|)| *+(\|\})|==)")
TAG = re.compile(rb"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:(?:/|%b)[^<>]*+)?>" % b"|".join(SPACES))
TAG_TEXT = {
    b"blockquote": (f"\n{BLOCK_OPEN}", f"{BLOCK_CLOSE}\n"),
    b"q": (MARKUP_OPEN, MARKUP_CLOSE),
    b"br": (" ", " "),
}
INDENTED_QUOTATION = re.compile("""\n:++ *+('{0,5}+(?:"|“|„|«|「)[^\n]*+)""".encode())
BLOCK = re.compile(f"{BLOCK_OPEN}([^{BLOCK_OPEN}{BLOCK_CLOSE}]*+){BLOCK_CLOSE}".encode())
EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
ADDRESS = re.compile(r"https?://[^\s\"”<>]*+")
SWITCH = re.compile(r"__[^\W\da-z_]{3,30}+(?:_[^\W\da-z_]{1,30}+){0,3}__")
EMPHASIS = re.compile(r"''(?:'''|')?")
ITALIC_POSSESSIVE = re.compile(r"(''(?<!''')[^'\n]{1,200}+'')'(?=s\b)")
NOT_PROSE, INDENTS = tuple(b"=*#;:|!"), tuple(b" :*#")
OPEN_BRACE, CLOSE_BRACE = b"{}"


def wikitext_paragraphs(
    text: str, language: Language, hidden_namespaces: tuple[str, ...] = (), unknown: Counter[str] | None = None
) -> list[Paragraph]:
    data = without_hidden_tags(text.encode())
    data = Templates(language, Counter() if unknown is None else unknown).expand(data)
    data = _without_tables(b"\n" + data)
    data = without_hidden_links(data, {*language.hidden_namespaces, *hidden_namespaces})
    data = TAG.sub(lambda tag: TAG_TEXT.get(tag[2].lower(), ("", ""))[bool(tag[1])].encode(), data)
    data = INDENTED_QUOTATION.sub(rb"\n\n\1\n", data)
    paragraphs = []
    for index, part in enumerate(BLOCK.split(data) if BLOCK_OPEN.encode() in data else [data]):
        block = bool(index % 2)
        unmarked = part.replace(BLOCK_OPEN.encode(), b"").replace(BLOCK_CLOSE.encode(), b"")
        lines = _kept_by(keep_labels, _kept_by(_keep_prose, unmarked, block)).split(b"\n")
        paragraphs += [Paragraph(plain, block) for line in lines if (plain := _plain(line.decode()))]
    return paragraphs


def _kept_by(keep: Callable[..., int], text: bytes, *options: object) -> bytes:
    kept = bytearray(len(text) + 1)
    return bytes(memoryview(kept)[: suited(keep, len(text))(text, kept, *options)])


def _without_tables(text: bytes) -> bytes:
    if OPEN_BRACE not in text:
        return text
    kept, position, depth = [], 0, 0
    for edge in TABLE_EDGE.finditer(text):
        if edge[1]:
            if not depth:
                kept.append(text[position : edge.start()])
            depth += 1
        elif depth:  # A heading ends a table that a template was meant to close.
            depth, position = (depth - 1, edge.end()) if edge[2] else (0, edge.start())
    return b"\n\n".join(kept if depth else [*kept, text[position:]])


@kernel
def _keep_prose(text: bytes, kept: bytearray, block: bool) -> int:
    """Keep each run of prose lines as one line. Inside a quotation, indented lines count."""
    size = start = 0
    in_run = False
    while start < len(text):
        end = find(text, NEWLINE, start)
        while block and byte_at(text, start) in INDENTS:
            start += 1
        is_prose = _is_prose(text, after_spaces(text, start, end), end)
        if is_prose:
            if size:
                kept[size] = SPACE if in_run else NEWLINE
                size += 1
            size = copy(text, start, end, kept, size)
        start, in_run = end + 1, is_prose
    return size


@kernel
def _is_prose(text: bytes, start: int, end: int) -> bool:
    """Whether the line is none of these: blank, a heading, a list item, a rule, or part of a table or template."""
    if start == end or text[start] in NOT_PROSE:
        return False
    first, second = text[start], byte_at(text, start + 1)
    if first == DASH:
        return not (second == DASH and byte_at(text, start + 2) == DASH and byte_at(text, start + 3) == DASH)
    return not ((first == OPEN_BRACE and second == BAR) or (first == CLOSE_BRACE and second == CLOSE_BRACE))


def _plain(text: str) -> str:
    """A look for one character is far quicker than one for two, so it comes first."""
    if "/" in text and "//" in text:
        text = ADDRESS.sub("", EXTERNAL_LINK.sub(r"\1", text))
    if "'" in text and "''" in text:
        if "'''s" in text:  # In ''Herald'''s, what looks like a bold mark is italics and an apostrophe.
            text = ITALIC_POSSESSIVE.sub(r"\1&#39;", text)
        text = EMPHASIS.sub("", text)
    if "_" in text:
        text = SWITCH.sub("", text)
    return html.unescape(text).strip()
