"""The paragraphs of a tree of markup, given what each element is for."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import Any

from lxml import etree

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import OPENING_MARKS
from lexitone.text.spans import Paragraph

MAX_PAGE_TAGS, MAX_DEPTH, MAX_STYLE_DEPTH = 300_000, 250, 10
BLOCKS = set("p div li tr td th h1 h2 h3 h4 h5 h6 section article blockquote figcaption dd dt hr".split())
# Of a word processor's styles, in the languages of its menus.
QUOTATION_STYLE = re.compile(
    r"quot|block text|zitat|citat|\bcita\b|citaz|citaç|citaat|cytat|цитата|引用", re.IGNORECASE
)


class Role(Enum):
    INLINE = auto()
    HIDDEN = auto()
    SPACE = auto()
    LINE_END = auto()
    BLOCK = auto()
    QUOTATION = auto()
    SPEECH = auto()  # A quotation within a line, without its marks.
    ASIDE = auto()  # Such as a footnote. It follows its paragraph, so as not to cut a sentence.


def tree_paragraphs(root: Any, role_of: Callable[[Any], Role]) -> Iterator[Paragraph]:
    pieces: list[str] = []
    asides: list[Any] = []
    roles: list[Role] = []
    quotations = 0

    def finished() -> Iterator[Paragraph]:
        for part in re.split(r"\0\s*\0", "".join(pieces)):  # An empty line is a paragraph's end.
            if text := "\n".join(filter(None, (" ".join(line.split()) for line in part.split("\0")))):
                yield Paragraph(text, quotations > 0)
        for aside in asides:
            yield from tree_paragraphs(aside, role_of)
        pieces.clear()
        asides.clear()

    for event, element in (walk := etree.iterwalk(root, events=("start", "end"))):
        if event == "start":
            roles.append(role := Role.BLOCK if element is root else role_of(element))
        else:
            role = roles.pop()
        if role in (Role.BLOCK, Role.QUOTATION):
            yield from finished()
            quotations += (role == Role.QUOTATION) * (1 if event == "start" else -1)
        elif role == Role.SPEECH and not (element.text or "").lstrip().startswith(OPENING_MARKS):
            pieces.append("“" if event == "start" else "”")
        if event == "end":
            pieces += [{Role.SPACE: " ", Role.LINE_END: "\0"}.get(role, ""), element.tail or ""]
        elif role in (Role.HIDDEN, Role.ASIDE):
            asides += [element] * (role == Role.ASIDE)
            walk.skip_subtree()
        else:
            pieces.append(element.text or "")


HTML_ROLES = {
    **dict.fromkeys((*BLOCKS, "pre", "ul", "ol", "table", "header", "main"), Role.BLOCK),
    **dict.fromkeys(("head", "script", "style", "template", "svg", "del", "s"), Role.HIDDEN),
    "blockquote": Role.QUOTATION,
    "q": Role.SPEECH,
    "br": Role.LINE_END,
}
NOT_SHOWN = (
    "//*[@hidden or contains(translate(@style, 'DISPLAYNOE ', 'displaynoe'), 'display:none')"
    " or contains(translate(@style, ' ', ''), 'visibility:hidden')]"
)


def html_tree(page: str) -> Any:
    import lxml.html

    if page.count("<") > MAX_PAGE_TAGS:
        raise LexitoneError(f"the page has more than {MAX_PAGE_TAGS:,} tags")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = lxml.html.document_fromstring(page.encode(errors="replace") + b"<p>", parser)
    if tree.xpath(f"boolean({'/*' * MAX_DEPTH})"):
        raise LexitoneError(f"the page's tags are nested more than {MAX_DEPTH} deep")
    return tree


def html_paragraphs(page: str, dropped: str) -> list[Paragraph]:
    """All that a page shows, but for the elements at the XPath `dropped`."""
    tree = html_tree(page)
    hidden = set(tree.xpath(f"{NOT_SHOWN} | {dropped}"))
    return list(
        tree_paragraphs(tree, lambda each: Role.HIDDEN if each in hidden else HTML_ROLES.get(each.tag, Role.INLINE))
    )


def style_lineage(name: str | None, parents: Mapping[str, str | None]) -> list[str]:
    """A style, and those that it is based on."""
    names: list[str] = []
    while name and len(names) < MAX_STYLE_DEPTH:
        names.append(name)
        name = parents.get(name)
    return names
