"""Wikitext to paragraphs, in linear time whatever is left unclosed."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat

from lexitone.corpus.templates import BLOCK_CLOSE, BLOCK_OPEN, expand_templates, outermost
from lexitone.text.language import Language
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Paragraph

HIDDEN_TAGS = (
    "ref references math chem ce gallery timeline imagemap score graph syntaxhighlight source pre hiero mapframe "
    "includeonly templatedata style script table cite"
).split()
HIDDEN_START = re.compile(rf"<(?:!--|({'|'.join(HIDDEN_TAGS)}|nowiki)(?:\s[^<>]*+|/)?>)", re.IGNORECASE)
HIDDEN_END = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in (*HIDDEN_TAGS, "nowiki")}
HIDDEN_END[""] = re.compile("-->")
NOWIKI_ESCAPES = str.maketrans({character: f"&#{ord(character)};" for character in "[]{}|'<>*=:"})

TABLE_EDGE = re.compile(r"\n(?:[ :]*+(\{\|)| *+(\|\})|==)")
BRACKETS = re.compile(r"\[\[|\]\]")
PREFIXED_LINK = re.compile(r"\[\[ *+([^\[\]|:\n]{1,30}+):([^\[\]|\n]{0,300}+)")
MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|mid|wav|mp3)\s*$", re.IGNORECASE)
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
ADDRESS = re.compile(r"https?://[^\s\"”<>]*+")
TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[\s/][^<>]*+)?>")
TAG_TEXT = {"blockquote": (f"\n{BLOCK_OPEN}", f"{BLOCK_CLOSE}\n"), "q": (MARKUP_OPEN, MARKUP_CLOSE), "br": (" ", " ")}
BLOCK = re.compile(f"{BLOCK_OPEN}([^{BLOCK_OPEN}{BLOCK_CLOSE}]*+){BLOCK_CLOSE}")
SWITCH = re.compile(r"__[^\W\da-z_]{3,30}+(?:_[^\W\da-z_]{1,30}+){0,3}__")
EMPHASIS = re.compile(r"'''''|'''|''")
ITALIC_POSSESSIVE = re.compile(r"(?<!')(''[^'\n]{1,200}+'')'(?=s\b)")
INDENTED_QUOTATION = re.compile(r"\n:++ *+('{0,5}+[\"“„«「][^\n]*+)")
MAX_IMAGES_IN_CAPTION = 8  # Bounds the search for the end of a link that is never closed.
NOT_PROSE = ("=", "*", "#", ";", ":", "|", "!", "----", "{|", "}}")


def wikitext_paragraphs(
    text: str, language: Language, hidden_namespaces: tuple[str, ...] = (), unknown: Counter[str] | None = None
) -> list[Paragraph]:
    text = _without_hidden_tags(text)
    text = expand_templates(text, language, Counter() if unknown is None else unknown)
    text = _without_tables(text)
    text = _without_hidden_links(text, {*language.hidden_namespaces, *hidden_namespaces})
    text = TAG.sub(lambda tag: TAG_TEXT.get(tag[2].lower(), ("", ""))[bool(tag[1])], text)
    text = INDENTED_QUOTATION.sub(r"\n\n\1\n", f"\n{text}")
    paragraphs = []
    for index, part in enumerate(BLOCK.split(text)):
        block = bool(index % 2)
        for raw in _prose(part.replace(BLOCK_OPEN, "").replace(BLOCK_CLOSE, ""), block):
            if plain := _plain(raw):
                paragraphs.append(Paragraph(plain, block))
    return paragraphs


def _without_hidden_tags(text: str) -> str:
    kept, position = [], 0
    never_closed = set()
    while tag := HIDDEN_START.search(text, position):
        kept.append(text[position : tag.start()])
        position = tag.end()
        name = (tag[1] or "").casefold()
        if tag[0].endswith("/>") or name in never_closed or name not in HIDDEN_END:
            continue
        if end := HIDDEN_END[name].search(text, position):
            if name == "nowiki":
                kept.append(text[position : end.start()].translate(NOWIKI_ESCAPES))
            position = end.end()
        elif name:
            never_closed.add(name)
        else:  # An open comment runs to the end of the page.
            position = len(text)
    return "".join([*kept, text[position:]])


def _without_tables(text: str) -> str:
    if "{|" not in text:
        return text
    text = f"\n{text}"
    kept, position, depth = [], 0, 0
    for edge in TABLE_EDGE.finditer(text):
        if edge[1]:
            if not depth:
                kept.append(text[position : edge.start()])
            depth += 1
        elif depth:  # A heading ends a table that a template was meant to close.
            depth, position = (depth - 1, edge.end()) if edge[2] else (0, edge.start())
    return "\n\n".join(kept if depth else [*kept, text[position:]])


def _without_hidden_links(text: str, namespaces: set[str]) -> str:
    """Drop images with their captions, categories, and links to other languages."""
    kept, position = [], 0
    links = [link for link in PREFIXED_LINK.finditer(text) if _is_hidden(link, text, namespaces)]
    limits = chain((link.start() for link in links[MAX_IMAGES_IN_CAPTION + 1 :]), repeat(len(text)))
    for link, limit in zip(links, limits, strict=False):
        if link.start() < position:
            continue
        pair = next(outermost(BRACKETS, "[[", text, link.start(), limit, first_only=True), None)
        line_end = text.find("\n", link.start(), limit)
        kept.append(text[position : link.start()])
        position = pair[1] if pair and pair[0] == link.start() else line_end if line_end >= 0 else limit
    return "".join([*kept, text[position:]])


def _is_hidden(link: re.Match[str], text: str, namespaces: set[str]) -> bool:
    prefix = link[1].strip()
    unlabelled = text.startswith("]]", link.end())
    return bool(
        prefix.lower() in namespaces or MEDIA_FILE.search(link[2]) or (unlabelled and LANGUAGE_PREFIX.fullmatch(prefix))
    )


def _prose(text: str, block: bool) -> Iterator[str]:
    """Runs of lines that are neither headings nor list items. Inside a quotation, indented lines count."""
    run: list[str] = []
    for line in [*text.split("\n"), ""]:
        line = line.lstrip(" :*#") if block else line
        if line.strip() and not line.lstrip().startswith(NOT_PROSE):
            run.append(line)
        elif run:
            yield " ".join(run)
            run = []


def _plain(text: str) -> str:
    if "[" in text:
        text = LINK.sub(r"\1", text)
    if "//" in text:
        text = ADDRESS.sub("", EXTERNAL_LINK.sub(r"\1", text))
    if "''" in text:
        if "'''s" in text:  # In ''Herald'''s, what looks like a bold mark is italics and an apostrophe.
            text = ITALIC_POSSESSIVE.sub(r"\1&#39;", text)
        text = EMPHASIS.sub("", text)
    if "__" in text:
        text = SWITCH.sub("", text)
    return html.unescape(text).strip()
