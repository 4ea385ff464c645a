"""Where sentences end."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

# A run of marks is tried once, from its start. People also leave out the space: "It broke.They refunded me."
BREAK = regex.compile(
    r"""(?<![.!?…])[.!?…]++["”’“»)']*+\s++ | [。！？।؟]++[」』”]*+\s*+ | \n\s*+
    | (?<=\p{Ll}{2})[.!?]{1,3}+(?=\p{Lu}(?:\p{Ll}|[ '’]))""",
    regex.VERBOSE,
)
# What ends a sentence before a small letter, in text that is typed without capitals.
CASUAL_BREAK = regex.compile(r"(?:\.|[!?]+)\s+")
ABBREVIATION = regex.compile(
    r"(?:(?<![\w'’])\p{L}|\b(?:Mr|Mrs|Ms|Dr|Prof|St|No|Nr|vs|Jr|Sr|Gen|Gov|Sen|Rep|ca|bzw|etc|approx|incl)|\b\d\d?)$"
)


class Extent(NamedTuple):
    """A stretch of a text, in characters."""

    start: int
    end: int


def _ends_sentence(text: str, found: regex.Match[str], casual: bool) -> bool:
    marks = found[0]
    if "\n" in marks and marks.count("\n") > 1:
        return True
    if marks[0] == "." and ABBREVIATION.search(text, max(found.start() - 8, 0), found.start()):
        return False
    before_small_letter = marks[0] in ".!?…" and text[found.end() : found.end() + 1].islower()
    return not before_small_letter or "\n" in marks or (casual and bool(CASUAL_BREAK.fullmatch(marks)))


def sentence_extents(text: str, casual: bool = False) -> Iterator[Extent]:
    """Each sentence without the spaces round it. In `casual` text, one may start with a small letter."""
    start = 0
    for end in [*(found.end() for found in BREAK.finditer(text) if _ends_sentence(text, found, casual)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            yield Extent(end - len(piece.lstrip()), start + len(piece.rstrip()))
        start = end


def sentences(text: str, casual: bool = False) -> Iterator[str]:
    return (text[start:end] for start, end in sentence_extents(text, casual))
