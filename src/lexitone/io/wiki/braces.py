"""Find wikitext's templates. Most show nothing, and vanish here without a closer look."""

from functools import cache

from lexitone.io.wiki.markup import BAR, SPACE, TO_LOWER_CASE, byte_at, find_two, is_letter
from lexitone.kernels.marking import building_kernel, copy, kernel

OPEN, CLOSE = b"{}"
SIEVE_SIZE = 1 << 16
LONG_TEXT_WORDS = 12
FIRST_WIDE_BYTE = 0x80


@cache
def name_sieve(names: frozenset[str]) -> bytes:
    """A table that lets these names through in any spelling, and few others."""
    sieve = bytearray(SIEVE_SIZE)
    for name in names:
        sieve[_sieve_place(name.encode(), 0)[0]] = True
    return bytes(sieve)


@building_kernel
def drop_templates(text: bytes, sieve: bytes, kept: bytearray) -> tuple[int, list[tuple[int, int, int]]]:
    """Keep what is outside templates. Returns its size, and each template that needs a closer look.

    That is its place in what is kept, and its extent in the text.
    """
    doubtful = []
    size = position = 0
    for start, end in _outermost(text):
        size, position = copy(text, position, start, kept, size), end
        place, name_end = _sieve_place(text, start + 2)
        joins_words = _may_be_letter(byte_at(text, start - 1)) and _may_be_letter(byte_at(text, end))
        if sieve[place] or joins_words or _may_hold_long_text(text, name_end, end):
            doubtful.append((size, start, end))
    return copy(text, position, len(text), kept, size), doubtful


@building_kernel
def _outermost(text: bytes) -> list[tuple[int, int]]:
    """The extent of each closed template that no other closed one contains."""
    stack = []
    pairs = [(-1, -1)]
    opening, closing = find_two(text, OPEN, 0), find_two(text, CLOSE, 0)
    while closing < len(text):
        if opening < closing:
            stack.append(opening)
            opening = find_two(text, OPEN, opening + 2)
            continue
        if stack:
            start = stack.pop()
            while pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, closing + 2))
        closing = find_two(text, CLOSE, closing + 2)
    return pairs[1:]


@kernel
def _sieve_place(text: bytes, at: int) -> tuple[int, int]:
    """A hash of the ASCII letters in the name that starts here, and where the name ends."""
    place = 0
    while at < len(text) and text[at] != BAR and text[at] != OPEN and text[at] != CLOSE:
        if is_letter(text[at]):
            place = (place * 31 + (text[at] | TO_LOWER_CASE)) % SIEVE_SIZE
        at += 1
    return place, at


@kernel
def _may_be_letter(byte: int) -> bool:
    return byte >= FIRST_WIDE_BYTE or is_letter(byte)


@kernel
def _may_hold_long_text(text: bytes, name_end: int, end: int) -> bool:
    at, spaces = name_end + 1, 0
    while at < end and text[at] != BAR and spaces < LONG_TEXT_WORDS:
        spaces += text[at] == SPACE
        at += 1
    return spaces == LONG_TEXT_WORDS
