"""The corpus's sentences that the context model learns from."""

import heapq
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from lexitone.learning.draws import chance_of
from lexitone.resources.labelled_sets import Labelled
from lexitone.text.language import Language
from lexitone.text.quotes import QuoteScanner
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, Paragraph, displayed

QUOTED_WORDS, PROSE_WORDS = range(3, 33), range(4, 31)
STRONG_RATING = 0.5
QUOTED_OPINION = 0.9  # The first thesis: what an encyclopedia quotes is mostly opinion.
REVIEWING = re.compile(r"\b(?:critic|review|praised|criticized|criticised|called (?:it|the)|described (?:it|the))")
CHANGE = re.compile(
    r"\b(?:rose|risen|fell|fallen|dropped|grew|grown|increased|decreased|declined|doubled|halved|improved|worsened"
    r"|profits?|revenues?|sales|earnings|shares|losses|acquired|signed|launched|laid off)\b"
)


class Origin(StrEnum):
    """Most prose has no tone at all, so the kinds of sentence that may have one are drawn apart."""

    REVIEW = "quoted review"
    QUOTATION = "other quotation"
    CHANGE = "prose on change"
    CHARGED = "prose with a rated word"
    PROSE = "other prose"

    @property
    def is_quoted(self) -> bool:
        return self in (Origin.REVIEW, Origin.QUOTATION)


SHARES = {Origin.REVIEW: 0.32, Origin.QUOTATION: 0.18, Origin.CHANGE: 0.12, Origin.CHARGED: 0.22, Origin.PROSE: 0.16}


class Passage(NamedTuple):
    text: str
    origin: Origin


def _passages(paragraph: Paragraph, scanner: QuoteScanner, rated: Collection[str]) -> Iterator[Passage]:
    quoted = Origin.REVIEW if REVIEWING.search(paragraph.text) else Origin.QUOTATION
    for kind, span in scanner.spans([paragraph]):
        for text in sentences(displayed(span)):
            words = text.split()
            if kind in (Kind.INLINE, Kind.BLOCK) and len(words) in QUOTED_WORDS:
                yield Passage(text.rstrip(",;"), quoted)
            elif kind == Kind.PROSE and len(words) in PROSE_WORDS and text[0].isupper() and text[-1] == ".":
                is_charged = any(word in rated for word in words)
                yield Passage(
                    text, Origin.CHANGE if CHANGE.search(text) else Origin.CHARGED if is_charged else Origin.PROSE
                )


def draw_passages(
    articles: Iterable[Sequence[Paragraph]], language: Language, rated: Collection[str], count: int
) -> list[Passage]:
    """Up to `count` sentences. `rated` holds words of strong polarity."""
    scanner = QuoteScanner(language)
    origins = dict(
        passage for paragraphs in articles for each in paragraphs for passage in _passages(each, scanner, rated)
    )
    return [
        Passage(text, origin)
        for origin, share in SHARES.items()
        for text in heapq.nsmallest(round(count * share), (t for t in origins if origins[t] == origin), key=chance_of)
    ]


def passage_sets(passages: Sequence[Passage], language: str) -> dict[str, list[Labelled]]:
    return {
        name: [Labelled(text, opinion=opinion, language=language) for text, at in passages if at.is_quoted == is_quoted]
        for name, is_quoted, opinion in (("quotations", True, QUOTED_OPINION), ("prose", False, None))
    }
