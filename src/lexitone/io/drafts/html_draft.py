"""HTML, by the standard library's parser, which tells where each piece stands."""

import html
import re
from collections import Counter
from html.parser import HTMLParser

from lexitone.errors import LexitoneError
from lexitone.io.documents.trees import BLOCKS
from lexitone.io.drafts.prose import Break, Part, Stretch, unless_title

CODE_TAGS, QUOTING_TAGS = {"code", "kbd", "samp", "tt", "var", "math", "del", "s"}, {"q", "cite"}
HIDDEN_TAGS = set("title script style noscript template svg nav aside footer select textarea pre blockquote".split())
HEADINGS = {f"h{level}": level for level in range(1, 7)}
BREAKING_TAGS = {*BLOCKS, *HIDDEN_TAGS, "ul", "ol", "main", "header", "table", "button"} - {"svg"}
VOID_TAGS = set("area base br col embed hr img input link meta source track wbr".split())
REFERENCE_CLASSES = set("reference references reflist footnote footnotes bibliography citation doc-endnotes".split())
UNFINISHED_TAG, MAX_UNFINISHED_TAGS = re.compile(r"<[!/?a-zA-Z][^<>]*+(?!>)"), 1000


class _Parser(HTMLParser):
    def __init__(self, source: str, shift: int) -> None:
        super().__init__(convert_charrefs=False)
        self.source, self.shift = source, shift
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", source))]
        self.parts: list[Part] = []
        self.open: list[tuple[str, int, bool]] = []  # Each tag, the number of parts before it, and whether it hides.
        self.counts: Counter[str] = Counter()

    def _add(self, length: int, text: str) -> None:
        line, column = self.getpos()
        start = self.shift + self.line_starts[line - 1] + column
        self.parts.append(Stretch(start, start + length, text))

    def handle_data(self, data: str) -> None:
        self._add(len(data), data)

    def handle_entityref(self, name: str) -> None:
        line, column = self.getpos()
        start = self.line_starts[line - 1] + column
        written = self.source[start : start + len(name) + 1 + self.source.startswith(";", start + len(name) + 1)]
        self._add(len(written), html.unescape(written))

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name}")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in BREAKING_TAGS:
            self.parts.append(Break())
        elif tag == "br":
            self._add(1, " ")
        if tag not in VOID_TAGS:
            is_reference = tag != "a" and REFERENCE_CLASSES.intersection(
                f"{given.get('class')} {given.get('role')}".split()
            )
            self.open.append((tag, len(self.parts), tag in HIDDEN_TAGS or "hidden" in given or bool(is_reference)))
            self.counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        """It also closes whatever was left open inside it."""
        while self.counts[tag]:
            inner, first, hides = self.open.pop()
            self.counts[inner] -= 1
            self._close(inner, first, hides)
            if inner == tag:
                break

    def _close(self, tag: str, first: int, hides: bool) -> None:
        if hides:
            del self.parts[first:]
        elif tag in HEADINGS:
            heading = "".join(part.text for part in self.parts[first:] if isinstance(part, Stretch))
            self.parts[first:] = [Break(HEADINGS[tag], heading.strip())]
        elif tag in CODE_TAGS:  # A quotation mark in code opens no quotation.
            self.parts[first:] = [
                p._replace(text="X", is_own=False) for p in self.parts[first:] if isinstance(p, Stretch)
            ][:1]
        elif tag in ("i", "em", "a") and not self.counts[tag]:
            self.parts[first:] = unless_title(self.parts[first:])
        elif tag in QUOTING_TAGS and not self.counts[tag]:
            self.parts[first:] = [p._replace(is_own=False) if isinstance(p, Stretch) else p for p in self.parts[first:]]
        if tag in BREAKING_TAGS:
            self.parts.append(Break())


def html_parts(source: str, shift: int = 0) -> list[Part]:
    """`shift` is where the source stands in a longer one."""
    # The parser reads on to the end of the page from each of these.
    if source.count("<!--") - source.count("-->") + len(UNFINISHED_TAG.findall(_bare(source))) > MAX_UNFINISHED_TAGS:
        raise LexitoneError(f"more than {MAX_UNFINISHED_TAGS:,} tags are never finished")
    parser = _Parser(source, shift)
    try:
        parser.feed(source)
        parser.close()
    except AssertionError as error:  # This is how it refuses a declaration that it does not know.
        raise LexitoneError(f"the HTML is damaged ({error})") from None
    return [*parser.parts, Break()]


def _bare(source: str) -> str:
    """What follows the last script, whose comparisons look like tags."""
    return source[source.rfind("</script") + 1 :]
