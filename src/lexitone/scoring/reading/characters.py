"""One spelling for characters beyond ASCII: wrong decodings are undone, and variants become the plain letter."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import regex

from lexitone.scoring.reading.edits import Edit, Rewritten
from lexitone.text.words import EMOJI

# A wrong decoding leaves a control character, or makes several characters of one. ftfy is slow to import and to ask.
MAY_BE_GARBLED = regex.compile(r"[^\0-\x7f]{2}|[\x80-\x9f]|[ÂÃ] ")
BEYOND_ASCII = regex.compile(r"[^!-~]++")
# Ligatures, Arabic's joined forms, wide and narrow forms, and letters in a mathematical font.
VARIANT = regex.compile(r"[…\ufb00-\ufdc7\ufe70-\ufefc\uff01-\uffee\U0001d400-\U0001d7ff][\uff9e\uff9f]?")
ACCENTED = regex.compile(r"\P{M}\p{M}++|\p{Block=Hangul_Jamo}++")
# Arabic's and Hebrew's optional marks go with the invisible characters. So do skin tones and genders, which say who.
SILENT = regex.compile(
    r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufe0e\ufe0f\U0001f3fb-\U0001f3ff"
    rf"\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]++|\u200d[♀♂]|\u200d(?={EMOJI})"
)


def mend_characters(text: Rewritten) -> None:
    if MAY_BE_GARBLED.search(text.text):
        import ftfy

        if (mended := ftfy.fix_encoding(text.text)) != text.text:
            text.apply(_aligned(text.text, mended))
    text.replace(VARIANT, lambda found: unicodedata.normalize("NFKC", found[0]))
    text.replace(SILENT, lambda _: "")
    if not unicodedata.is_normalized("NFC", text.text):
        text.replace(ACCENTED, lambda found: unicodedata.normalize("NFC", found[0]))


def _aligned(garbled: str, mended: str) -> Iterator[Edit]:
    """ftfy gives no offsets. It keeps ASCII, and between that each character came from as many as it has bytes."""
    before, after = list(BEYOND_ASCII.finditer(garbled)), BEYOND_ASCII.findall(mended)
    if BEYOND_ASCII.split(garbled) != BEYOND_ASCII.split(mended):  # It also replaced a "?" that stood for a lost byte.
        before, after = list(regex.finditer(r"(?s).+", garbled)), [mended]
    for old, new in zip(before, after, strict=True):
        if old[0] != new:
            ends = [0]
            for each in new:
                ends.append(ends[-1] + (1 if old[0].startswith(each, ends[-1]) else len(each.encode(errors="replace"))))
            places = pairwise(old.start() + end * len(old[0]) // ends[-1] for end in ends)
            yield from (Edit(*place, each) for place, each in zip(places, new, strict=True))
