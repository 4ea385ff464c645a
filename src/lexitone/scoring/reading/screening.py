"""Find in bulk the texts that need no repair. A look at each would cost as much as the word model does."""

import string
from collections.abc import Sequence
from functools import cache

import numpy as np

EDGE = b"\xff"  # No byte of UTF-8.
_ANY, _LETTERS = bytes(range(256)), string.ascii_letters.encode()
_LATER, _LEADING = bytes(range(0x80, 0xC0)), bytes(range(0xC2, 0xF5))  # The bytes of a character beyond ASCII.
# Each step of repair needs one of the first bytes followed by one of the second, or a sign further below.
SIGNS = [
    (b"<#@^_`\x7f" + bytes(range(32)), _ANY),
    (b"[", _ANY.translate(None, string.digits.encode())),
    (b".", b"cgeniodluT"),
    (b"&", _LETTERS + b"#"),
    (b":;=", b"'-^o)(][DPp/\\*"),
    (b"u", b"/"),
    (b"xX", b"D"),
    (b" ", b"'- " + EDGE),
    (EDGE, b" "),
    (b"-", b"-"),
    # Beyond ASCII, all but a lone Latin letter, £, °, a dash or a double quotation mark.
    (_LEADING.translate(None, b"\xc2\xc3\xc4\xc5\xe2"), _ANY),
    (_LATER, _LEADING),
    (b"\xc2", _LATER.translate(None, b"\xa3\xb0")),
    (b"\xc3", b"\x82\x83"),
    (b"\xe2", _LATER[1:]),
    (b"\x80", _LATER.translate(None, b"\x93\x94\x9c\x9d")),
]
MIN_CHARACTERS = 32  # A placeholder without brackets is shorter.


@cache
def _sign_table() -> np.ndarray:
    table = np.zeros((256, 256), bool)
    for firsts, seconds in SIGNS:
        table[np.ix_(list(firsts), list(seconds))] = True
    return table.ravel()


def are_tidy(texts: Sequence[str]) -> list[bool]:
    """Repair would give such a text back as it is. It may do so with others too."""
    data = np.frombuffer(EDGE.join([b"", *(text.encode(errors="replace") for text in texts), b""]) + EDGE, np.uint8)
    first, second, third = data[:-2], data[1:-1], data[2:]
    is_sign = _sign_table().take(first.astype(np.uint16) << 8 | second)
    letter = first | 0x20
    is_sign |= (letter == second | 0x20) & (letter == third | 0x20) & (letter >= ord("a")) & (letter <= ord("z"))
    is_sign |= (first == ord(" ")) & (second | 0x20 == ord("n")) & (third == ord("'"))
    has_sign = np.logical_or.reduceat(is_sign, np.flatnonzero(first == EDGE[0]))[: len(texts)].tolist()
    return [not sign and len(text) >= MIN_CHARACTERS for text, sign in zip(texts, has_sign, strict=True)]
