"""Markdown. The parser gives each block's lines, and its pieces are then found in those, in order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexitone.io.documents.markdown_file import FRONT_MATTER
from lexitone.io.drafts.html_draft import CODE_TAGS, QUOTING_TAGS, html_parts
from lexitone.io.drafts.prose import Break, Part, Stretch, unless_title

LINE_END, TAG = re.compile(r"\r\n?|\n"), re.compile(r"<(/?)(\w+)")
FOOTNOTE = re.compile(r"\[\^[^\]]{1,40}\]:")
# What follows a link's label: its address and title, or its reference.
LINK_END = re.compile(r"""[*_~`]*\](?:\((?:[^()"]|"[^"]{0,300}"|\([^()]{0,300}\)){0,2000}\)|\[[^\]]{0,300}\])?""")


def markdown_parts(source: str) -> Iterator[Part]:
    starts = [0, *(found.end() for found in LINE_END.finditer(source)), len(source)]
    if front := FRONT_MATTER.match(source):
        source = re.sub(r"\S", " ", front[0]) + source[front.end() :]
    position = quoted = 0
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    for before, token in pairwise([Token("", "", 0), *parser.parse(source)]):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
        was_quoted = quoted
        if token.type == "html_block":  # Markdown may stand between the two tags.
            quoted = max(quoted + token.content.count("<blockquote") - token.content.count("</blockquote"), 0)
        if not token.map or was_quoted or quoted:
            continue
        start, end = max(starts[token.map[0]], position), starts[token.map[1]]
        if token.type == "html_block":
            yield from html_parts(source[start:end], start)
        elif before.type == "heading_open":
            yield Break(int(before.tag[1]), token.content)
        elif token.type == "inline" and not FOOTNOTE.match(token.content):
            parts, position = _inline_parts(token.children or (), source, start, end)
            yield from (*parts, Break())


def _inline_parts(tokens: Sequence[Token], source: str, position: int, end: int) -> tuple[list[Part], int]:
    """Also how far they reach, since the cells of a table share their line."""
    parts: list[Part] = []
    openings: list[int] = []
    hidden = 0  # How many open tags hold code or a quotation.
    for token in tokens:
        written = token.markup if token.type in ("text_special", "code_inline") else token.content
        if (start := source.find(written, position, end)) < 0:  # In a table, the parser drops a bar's backslash.
            start = source.find(written := written.replace("|", "\\|"), position, end)
        if token.type in ("softbreak", "hardbreak"):
            parts.append(Stretch(position, position + 1, " "))
            position += 1
        elif token.type in ("em_open", "link_open"):
            openings.append(len(parts))
        elif token.type in ("em_close", "link_close"):
            first = openings.pop()
            parts[first:] = unless_title(parts[first:])
            if token.type == "link_close" and (rest := LINK_END.match(source, position, end)):
                position = rest.end()
        elif start >= 0 and token.type == "code_inline":
            position = max(source.find(written, start + len(written), end), start) + len(written)
            parts.append(Stretch(start, position, "X", is_own=False))
        elif start >= 0 and written:
            position = start + len(written)
            if token.type == "image" and (rest := LINK_END.match(source, position, end)):
                position = rest.end()
            elif token.type == "html_inline" and (tag := TAG.match(written)) and tag[2] in CODE_TAGS | QUOTING_TAGS:
                hidden = max(hidden + (-1 if tag[1] else 1), 0)
            elif token.type == "html_inline" and written.startswith("<br"):
                parts.append(Stretch(start, position, " "))
            elif token.type in ("text", "text_special"):
                parts.append(
                    Stretch(start, position, written if token.type == "text" else token.content, is_own=not hidden)
                )
    return parts, position
