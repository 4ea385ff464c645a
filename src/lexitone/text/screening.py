"""Find in bulk the texts that cleaning may change. Most need none, and a look at each costs as much as scoring it."""

import re
import string
import unicodedata
from collections.abc import Sequence
from itertools import product

from lexitone.text.chunks import END_OF_CHUNK
from lexitone.text.kernels import compiled, kernel

_ANY, _EDGE = bytes(range(256)), bytes([END_OF_CHUNK])
_LETTERS = string.ascii_letters.encode()
# Each step of cleaning.py needs one of the first bytes followed by one of the second, or a sign further below.
SIGNS = [
    (b"<#@^_`\n", _ANY),
    (b"&", _LETTERS + b"#"),
    (b":;=", b"'-^o)(][DPp/\\*"),
    (b".", b"cgeniodluT"),
    (b"u", b"/"),
    (b"xX", b"D"),
    (b" ", b"'-"),
    (b"-", b"-"),
]
# Beyond ASCII: an apostrophe, a hyphen, something invisible, or what may be a stretched letter.
WIDE_SIGN = re.compile(
    r"[^\0-\x7f](?:(?<=[‘´ʼ′’‑\u00ad\u200b\u200d\ufeff\ufe0e\ufe0f\U0001f3fb-\U0001f3ff])|[^\0-\x7f]{2})"
)
SPACE, APOSTROPHE, SMALL_A, SMALL_N, SMALL_Z = b" 'anz"
TO_LOWER_CASE = 0x20


def _sign_table() -> bytes:
    table = bytearray(1 << 16)
    for firsts, seconds in SIGNS:
        for first, second in product(firsts, seconds):
            table[first << 8 | second] = True
    return bytes(table)


_SIGN_TABLE = _sign_table()


def may_need_cleaning(texts: Sequence[str], encoded: Sequence[bytes]) -> list[int]:
    """Their places. In every other text, cleaning would change no token."""
    found = bytearray(len(texts))
    compiled(_find_signs)(_EDGE.join([*encoded, b""]), _SIGN_TABLE, found)
    return [at for at, text in enumerate(texts) if found[at] or not (text.isascii() or _is_tidy(text))]


def _is_tidy(text: str) -> bool:
    return unicodedata.is_normalized("NFC", text) and not WIDE_SIGN.search(text)


@kernel
def _find_signs(data: bytes, signs: bytes, found: bytearray) -> None:
    text, first, second = 0, END_OF_CHUNK, END_OF_CHUNK
    for third in data:
        letter = second | TO_LOWER_CASE
        is_triple = first | TO_LOWER_CASE == letter == third | TO_LOWER_CASE and SMALL_A <= letter <= SMALL_Z
        if signs[second << 8 | third] or is_triple or (third == APOSTROPHE and letter == SMALL_N and first == SPACE):
            found[text] = True
        text += third == END_OF_CHUNK
        first, second = second, third
