"""Find the terms of a user's list in a text: as whole words, in any script and letter case."""

import html
from collections.abc import Iterable, Iterator

import regex

from lexitone.scoring.reading.characters import mend_characters
from lexitone.scoring.reading.edits import Rewritten
from lexitone.scoring.reading.repair import ENTITY
from lexitone.text.scripts import WORD_END, WORD_START
from lexitone.text.sentences import Extent

ALIKE = str.maketrans("İıς’‘´`ʼ‑", "iiσ'''''-")
SHARP_S, GAP = regex.compile("[ßẞ]"), regex.compile(r"\s\s++|[^\S ]")


def _folded(text: str) -> Rewritten:
    result = Rewritten(text)
    result.replace(ENTITY, lambda found: html.unescape(found[0]))
    result.replace(GAP, lambda _: " ")
    if not result.text.isascii():
        mend_characters(result)
        result.replace(SHARP_S, lambda _: "ss")
    result.text = result.text.replace("İ", "i").lower().translate(ALIKE)  # No character moves.
    return result


def term_key(term: str) -> str:
    return _folded(term).text.strip()


class TermFinder:
    def __init__(self, terms: Iterable[str]) -> None:
        keys = set(filter(None, map(term_key, terms)))
        self.pattern = regex.compile(rf"{WORD_START}\L<keys>{WORD_END}", keys=keys) if keys else None

    def find(self, text: str) -> Iterator[tuple[str, Extent]]:
        """Each term's key and place. Where two overlap, the earlier and then the longer one counts."""
        if self.pattern:
            folded = _folded(text)
            yield from ((found[0], folded.origin(*found.span())) for found in self.pattern.finditer(folded.text))
