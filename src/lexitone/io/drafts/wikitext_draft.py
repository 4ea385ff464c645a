"""Wikitext. Each node of the parser's tree gives back its source, and so its place."""

import re
from collections.abc import Iterator
from itertools import pairwise

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from lexitone.errors import LexitoneError
from lexitone.io.drafts.html_draft import CODE_TAGS, HIDDEN_TAGS, QUOTING_TAGS
from lexitone.io.drafts.prose import Break, Part, Stretch, is_title, unless_title
from lexitone.text.lookup import hidden_namespaces

NOT_PROSE = {*HIDDEN_TAGS, "table", "gallery", "syntaxhighlight", "source", "poem", "timeline", "references", "score"}
LINK_PREFIX, LANGUAGE_CODE = re.compile(r"\s*([^:]{1,30}):"), re.compile(r"[a-z]{2,3}(?:-[a-z]+)*")
# A blank line ends a paragraph. An indented line is code or a quotation.
TEXT = re.compile(r"(?P<end>\n(?:[ \t\r]*\n)+|\n [^\n]*)|[^\n]+|\n")
# A heading counts only outside a comment or a block of code.
HEADING = re.compile(r"(?ms)<!--.*?(?:-->|\Z)|<(pre|nowiki|syntaxhighlight)\b[^<>/]*>.*?(?:</\1|\Z)|^(?P<start>)(?===)")
MAX_UNCLOSED = 100
PAIRS = (("{{", "}}"), ("[[", "]]"), ("{|", "|}"), ("<", ">"), ("[", "]"))


def wikitext_parts(source: str) -> Iterator[Part]:
    """Section by section: from any markup that is left open, the parser reads on to the end."""
    starts = [found.start() for found in HEADING.finditer(source) if found["start"] is not None]
    for start, end in pairwise([0, *starts, len(source)]):
        section = source[start:end]
        if sum(max(section.count(opener) - section.count(closer), 0) for opener, closer in PAIRS) > MAX_UNCLOSED:
            raise LexitoneError(f"line {source.count(chr(10), 0, start) + 1}: this section leaves too much markup open")
        yield from _parts(mwparserfromhell.parse(section), start)


def _parts(code: Wikicode, start: int) -> Iterator[Part]:
    in_list = False
    for node in code.nodes:
        written = str(node)
        if isinstance(node, nodes.Text):
            for found in TEXT.finditer(written):
                is_end = found["end"] or (in_list and found[0] == "\n")
                in_list = in_list and not is_end
                yield Break() if is_end else Stretch(start + found.start(), start + found.end(), found[0])
        elif isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#", ":", ";"):
            in_list = True
            yield Break()
        else:
            yield from _node_parts(node, written, start)
        start += len(written)


def _node_parts(node: nodes.Node, written: str, start: int) -> Iterator[Part]:
    end = start + len(written)
    if isinstance(node, nodes.Heading):
        yield Break(node.level, node.title.strip_code().strip())
    elif isinstance(node, nodes.HTMLEntity):
        yield Stretch(start, end, node.normalize())
    elif isinstance(node, nodes.Template):
        yield Stretch(start, end, " ", is_own=False)
    elif isinstance(node, nodes.Wikilink) and not _is_hidden(str(node.title)):
        label = node.title if node.text is None else node.text
        yield from unless_title(_parts(label, end - len("]]") - len(str(label))))
    elif isinstance(node, nodes.ExternalLink) and node.title:
        yield Stretch(start, end, node.title.strip_code(), is_own=False)
    elif isinstance(node, nodes.Tag):
        tag, inner = str(node.tag).lower(), str(node.contents or "")
        if tag in NOT_PROSE or tag == "br":
            yield Stretch(start, end, " ") if tag == "br" else Break()
        elif tag in CODE_TAGS | {"nowiki"}:
            yield Stretch(start, end, "X", is_own=False)
        elif tag in QUOTING_TAGS or (tag == "i" and is_title(node.contents.strip_code())):
            yield Stretch(start, end, node.contents.strip_code(), is_own=False)
        elif tag != "ref" and inner:
            yield from _parts(
                node.contents, start + written.rfind(inner, 0, None if node.wiki_markup else written.rfind("</"))
            )


def _is_hidden(title: str) -> bool:
    prefix = found[1].strip() if (found := LINK_PREFIX.match(title)) else ""
    return prefix.lower() in hidden_namespaces() or bool(LANGUAGE_CODE.fullmatch(prefix))
