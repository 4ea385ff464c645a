"""From the lines of printed pages back to paragraphs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from lexitone.io.lines import LINE_ENDS
from lexitone.text.guess import likeliest_language
from lexitone.text.scripts import HAS_UNSPACED
from lexitone.text.spans import Paragraph

EDGE_LINES, MIN_PAGES, NEAR_PAGES = 3, 3, 2
PAGE_NUMBER = re.compile(r"\W*(?:(?:page|seite|p[aá]gina|p)\W*)?#(?:\W*(?:of|von|sur|de|di|/)\W*#)?\W*")
HYPHENS, SOFT_HYPHEN = ("-", "\u2010"), "\xad"
WORD, LAST_WORD = re.compile(r"\w+(?:-\w+)*"), re.compile(r"\b\w+(?:-\w+)*(?=.$)")
BULLET = re.compile(r"[•●▪◦‣\uf0b7]")
NEAR_LINES, FULL_LINE, MIN_FULL_CHARACTERS = 4, 0.6, 20
MIN_HALF = 3  # "Dis" and "ing" are in the dictionary.
LANGUAGE_SAMPLE_LINES = 300


def without_running_heads(pages: Sequence[list[str]]) -> list[list[str]]:
    """A running head or foot recurs at the edge of neighbouring pages, with only its numbers changed."""
    shapes = [[re.sub(r"\d+", "#", line.casefold()) for line in lines] for lines in pages]
    seen_on = defaultdict(set)
    for number, lines in enumerate(shapes):
        for shape in (*lines[:EDGE_LINES], *lines[-EDGE_LINES:]):
            seen_on[shape].add(number)

    def is_running(shape: str, number: int) -> bool:
        if PAGE_NUMBER.fullmatch(shape):
            return True
        others = seen_on[shape]
        if shape.endswith(LINE_ENDS):  # People do repeat a sentence, as an answer on a form.
            return len(others) >= max(MIN_PAGES, len(pages) - 1)
        is_near = any(number + step in others for step in range(-NEAR_PAGES, NEAR_PAGES + 1) if step)
        return is_near and (
            len(others) >= min(MIN_PAGES, len(pages)) or (shape.endswith(" #") and shape.count(" ") > 2)
        )

    def depth(lines: list[str], number: int) -> int:
        edge = lines[:EDGE_LINES]
        return next((at for at, shape in enumerate(edge) if not is_running(shape, number)), len(edge))

    return [
        lines[depth(shapes[number], number) : max(len(lines) - depth(shapes[number][::-1], number), 0)]
        for number, lines in enumerate(pages)
    ]


def joined(lines: Sequence[str], is_english_word: Callable[[str], object]) -> list[Paragraph]:
    """A paragraph ends with a line that stops short of its neighbours, unless a small letter follows."""
    lines = [unicodedata.normalize("NFKC", line) if re.search("[ﬀ-ﬆ]", line) else line for line in lines]
    is_cut = [line.endswith((*HYPHENS, SOFT_HYPHEN)) and line[-2:-1].isalnum() for line in lines]
    words = {
        word
        for line, follows_cut, ends_cut in zip(lines, [False, *is_cut], is_cut, strict=False)
        for word in WORD.findall(line.lower())[follows_cut : -1 if ends_cut else None]
    }
    is_english = likeliest_language(" ".join(lines[:LANGUAGE_SAMPLE_LINES])) == "en"

    def is_word(word: str) -> bool:
        return word in words or (is_english and bool(is_english_word(word)))

    pieces = []
    for at, (line, following) in enumerate(pairwise([*lines, ""])):
        if is_cut[at] and following:
            pieces.append(line if _is_own_hyphen(line, following, words, is_word) else line[:-1])
            continue
        space = space_between(line, following)
        widest = max(map(len, lines[max(at - NEAR_LINES, 0) : at + NEAR_LINES + 1]))
        is_full = len(line) >= max(FULL_LINE * widest, MIN_FULL_CHARACTERS if space else MIN_FULL_CHARACTERS / 3)
        goes_on = following[:1].islower() or line.endswith((",", "，")) or (is_full and not BULLET.match(following))
        pieces += [line, space if goes_on else "\n"]
    return [Paragraph(text.strip()) for text in "".join(pieces).split("\n") if text.strip()]


def space_between(line: str, following: str) -> str:
    return "" if HAS_UNSPACED.search(line[-2:]) and HAS_UNSPACED.search(following[:2]) else " "


def _is_own_hyphen(line: str, following: str, words: set[str], is_word: Callable[[str], bool]) -> bool:
    """Whether the hyphen at a line's end belongs to the word. The document's own spelling comes first."""
    before, after = LAST_WORD.search(line[-80:].lower()), WORD.match(following.lower())
    if line.endswith(SOFT_HYPHEN):
        return False
    if not before or not after or not line[-2].isalpha() or following[0].isupper() != line[-2].isupper():
        return True
    head, tail = before[0].rpartition("-")[2], after[0].partition("-")[0]
    if f"{before[0]}-{after[0]}" in words or head + tail in words:
        return head + tail not in words
    if "-" in before[0] + after[0]:
        return is_word(head) and is_word(tail)
    return not is_word(head + tail) and all(len(half) >= MIN_HALF and is_word(half) for half in (head, tail))
