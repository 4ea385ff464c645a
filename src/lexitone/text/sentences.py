"""Where sentences end. sentencex decides, on a copy of the text in which marks that end nothing are hidden."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
import sentencex

from lexitone.text.lookup import in_any_language

# sentencex ends no sentence between these, so a long quotation would be one. It cannot take a lone surrogate.
UNSEEN = regex.compile(r"""["“”„«»‘’'`「」『』()（）\[\]\p{Cs}](?<!\w['’](?=\w))""")
CLOSING_MARKS = regex.compile(r"""(?: ?»(?!\w)|[”’」』)）\]]|["“«‘'](?!\w))*+""")
NO_LETTERS = " .!?\"”')[]0123456789"
LETTER = regex.compile(r"\p{L}")


class Extent(NamedTuple):
    """A stretch of a text, in characters."""

    start: int
    end: int


def covered(length: int, stretches: Iterable[tuple[int, int]]) -> bytearray:
    """For each character of a text, whether it is in one of the stretches."""
    flags = bytearray(length)
    for start, end in stretches:
        flags[start:end] = b"\1" * (end - start)
    return flags


@cache
def _no_end() -> regex.Pattern[str]:
    """A mark that closes a quotation in mid-sentence; and the stop of an abbreviation, an ordinal or a list's item."""
    return regex.compile(
        r"""[.!?。！？](?: (?=[ ]?["”’“»«')\]]++(?:[ ]?\p{Ll}|,)) | (?=[”」』)][\p{Han}\p{Hiragana}])
        | (?<=(?<!\w)(?:\L<abbreviations>|[\p{Cyrillic}\p{Arabic}])\.)
        | (?<=(?m:^)\d\d?\.) | (?<=\s\d\d?\.)(?=[ ]\L<after_ordinals>\b)
        | (?<=\b(?i:\L<before_ordinals>)[ ]\d\d?\.) )""",
        regex.VERBOSE,
        abbreviations=in_any_language("abbreviations"),
        before_ordinals=in_any_language("before_ordinals"),
        after_ordinals=in_any_language("after_ordinals"),
    )


@cache
def _sure_end() -> regex.Pattern[str]:
    """A line that was only wrapped ends in a comma or a small word, or the next goes on without a capital."""
    return regex.compile(
        r"""\n(?: \s*\n | (?=(?:[-–*•+]|\d\d?[.)])[ ])
            | (?: (?=\p{Lu}\p{Ll}) | (?=\p{Lu}[ ']|\p{Lo})(?<=(?m:^).{1,30}\n) )
              (?<!(?:[,，、،]|(?<!\S)\L<small_words>|[ ](?i:\L<small_words>))\s++) )
        | \.(?=[ ]\p{L})(?<=(?:(?<![\w.])(?i:\L<whole_words>)|\w['’]\w\w?)\.)  # sentencex would take "me." for Maine.
        | 。(?=\d) | \p{Thai}(?=[ ])(?<=\L<closing_words>)""",
        regex.VERBOSE,
        small_words=in_any_language("common_words"),
        whole_words=in_any_language("whole_words"),
        closing_words=in_any_language("closing_words"),
    )


def _ends(text: str) -> Iterator[int]:
    for start, end in pairwise([0, *[found.end() for found in _sure_end().finditer(text)], len(text)]):
        pieces = sentencex.segment("en", UNSEEN.sub(" ", _no_end().sub(",", text[start:end])))
        for piece, at in zip(pieces[:-1], accumulate(map(len, pieces), initial=start), strict=False):
            yield CLOSING_MARKS.match(text, at + len(piece.rstrip())).end()
        yield end


def has_inner_stop(text: str) -> bool:
    """Without one, a text in Latin letters is a single sentence."""
    body = text.rstrip(NO_LETTERS)
    return "." in body or "!" in body or "?" in body or "\n" in body


def sentence_extents(text: str) -> list[Extent]:
    """Each sentence without the spaces round it. A piece with no letter, such as an emoji, joins its neighbour."""
    if text.isascii() and not has_inner_stop(text):
        return [trimmed(text, 0, len(text))] if text.strip() else []
    starts = [start for start, end in pairwise([0, *_ends(text)]) if LETTER.search(text, start, end)]
    return [each for place in pairwise([0, *starts[1:], len(text)]) if (each := trimmed(text, *place)).start < each.end]


def trimmed(text: str, start: int, end: int) -> Extent:
    piece = text[start:end]
    return Extent(end - len(piece.lstrip()), start + len(piece.rstrip()))


def sentences(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in sentence_extents(text))
