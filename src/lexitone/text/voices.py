"""Tell a writer's own words from those of the people quoted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from lexitone.errors import LexitoneError
from lexitone.text.guess import likeliest_language
from lexitone.text.lookup import UNLISTED, get_language
from lexitone.text.quotes import QuoteScanner
from lexitone.text.sentences import Extent
from lexitone.text.spans import Kind, Paragraph

ANY_MARK = re.compile(r"[\"'“”„«»‘「『]")
# A single mark opens before a word and closes after one. "'90s", "'em" and "the owners' friend" are apostrophes.
OPENING_SINGLE = r"(?<![^\s(\[—–:])['‘](?!\d|(?:em|til|n|cause|tis|twas)\b)(?=[^\s'])"
SINGLE_QUOTATION = re.compile(
    rf"{OPENING_SINGLE}(?:(?!{OPENING_SINGLE})[^\n]){{1,2000}}?(?:(?<=[^\ss])['’](?![^\W_])|(?<=s)['’](?![^\W_])"
    rf"(?!(?:(?!{OPENING_SINGLE})[^\n]){{0,300}}?[.,!?]['’](?![^\W_])))"
)
LANGUAGE_SAMPLE_CHARACTERS = 5000


@cache
def _scanner(code: str) -> QuoteScanner:
    """Users' texts come from anywhere, so the marks of English and of the scripts without spaces always count."""
    language = get_language(code)
    return QuoteScanner(replace(language, marks=[*language.marks, "“”", "「」"]), footnotes=False)


def quoted_extents(text: str) -> list[Extent]:
    """Where the quotations stand, without their marks. A title in quotation marks is the writer's own."""
    if not ANY_MARK.search(text):
        return []
    scanner = _scanner(likeliest_language(text[:LANGUAGE_SAMPLE_CHARACTERS]) or UNLISTED)
    doubled = SINGLE_QUOTATION.sub(lambda found: f"“{found[0][1:-1]}”", text)
    paragraphs = [Paragraph(line.strip()) for line in doubled.splitlines() if line.strip()]
    extents, position = [], 0
    for kind, piece in scanner.spans(paragraphs):
        start = doubled.index(piece, position)
        position = start + len(piece)
        if kind == Kind.INLINE and piece:
            extents.append(Extent(start, position))
    return extents


def spoken_by(voice: str, text: str, quoted: Sequence[Extent]) -> str:
    """The text with the other voice blanked out. Each quotation ends a line, so that two never run together."""
    if voice == "all":
        return text
    if voice not in ("own", "quoted"):
        raise LexitoneError(f"the voice is all, own or quoted, not '{voice}'")
    pieces, position = [], 0
    for start, end in quoted:
        own, inside = text[position:start], text[start:end]
        pieces += [own, " " * len(inside)] if voice == "own" else ["\n" * len(own), inside]
        position = end
    return "".join([*pieces, text[position:] if voice == "own" else "\n" * (len(text) - position)])


def quoted_share(text: str, quoted_voice: str) -> float | None:
    """The share of the letters that stand in quotations."""
    letters = sum(map(str.isalpha, text))
    return round(sum(map(str.isalpha, quoted_voice)) / letters, 4) if letters else None
