"""Find in bulk the texts that are one plain sentence. Reading each would cost as much as the word model does."""

import re
import string
from collections.abc import Sequence
from functools import cache

import numpy as np

EDGE = b"\xff"  # No byte of UTF-8.
_ANY, _LETTERS = bytes(range(255)), string.ascii_letters.encode()
# Each step of reading needs one of the first bytes followed by one of the second, or a sign further below.
SIGNS = [
    (b"<[#@^_`\x7f" + bytes(range(32)), _ANY + EDGE),
    (b".!?", _ANY),
    (b"&", _LETTERS + b"#"),
    (b":;=", b"'-^o)(][DPp/\\*"),
    (b"u", b"/"),
    (b"xX", b"D"),
    (b" ", b"'- " + EDGE),
    (EDGE, b" "),
    (b"-", b"-"),
]
WIDE_SIGN = re.compile(r"[^\0-\x7f](?:(?<![ÀÁÄ-ž–—“”£€°])|[^\0-\x7f])")
SMALL_WORD = re.compile(r" [a-z]{5}")  # No heading has one.
MIN_CHARACTERS = 30  # A placeholder is shorter.


@cache
def _sign_table() -> np.ndarray:
    table = np.zeros((256, 256), bool)
    for firsts, seconds in SIGNS:
        table[np.ix_(list(firsts), list(seconds))] = True
    return table.ravel()


def are_plain(texts: Sequence[str]) -> list[bool]:
    """Reading would give such a text back as it is. It may do so with others too."""
    data = np.frombuffer(EDGE.join([b"", *(text.encode(errors="replace") for text in texts), b""]) + EDGE, np.uint8)
    first, second, third = data[:-2], data[1:-1], data[2:]
    is_sign = _sign_table().take(first.astype(np.uint16) << 8 | second)
    letter = first | 0x20
    is_sign |= (letter == second | 0x20) & (letter == third | 0x20) & (letter >= ord("a")) & (letter <= ord("z"))
    is_sign |= (first == ord(" ")) & (second | 0x20 == ord("n")) & (third == ord("'"))
    has_sign = np.logical_or.reduceat(is_sign, np.flatnonzero(first == EDGE[0]))[: len(texts)].tolist()
    return [
        not sign
        and len(text) >= MIN_CHARACTERS
        and SMALL_WORD.search(text) is not None
        and (text.isascii() or not WIDE_SIGN.search(text))
        for text, sign in zip(texts, has_sign, strict=True)
    ]
