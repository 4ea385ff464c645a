"""Quotation pairing and word cleaning as in Wee (2018), sections 3.2.2 and 3.3 (`method: thesis`)."""

import re
from collections.abc import Iterable

from lexitone.text.spans import Kind, Paragraph, Span

REFERENCE_NUMBER = re.compile(r"\[\d+\]")
PUNCTUATION = re.compile(r"[\W_]+")


def thesis_spans(paragraphs: Iterable[Paragraph]) -> list[Span]:
    """Only words between an opening mark and the very next mark, if that one closes, are quoted."""
    words = REFERENCE_NUMBER.sub("", " ".join(text for text, _ in paragraphs)).split()
    spans: list[Span] = []
    done, opened = 0, None
    for index, word in enumerate(words):
        if '"' not in word:
            continue
        opens, closes = '"' in word[:2], '"' in word[-2:]
        if opens and closes and word.count('"') == 1:  # So short that one mark is at both ends.
            opens, closes = opened is None, opened is not None
        if opens:
            opened = index
        if closes and opened is not None:
            quotation = " ".join(words[opened : index + 1])
            spans.append(Span(Kind.PROSE, " ".join(words[done:opened])))
            spans.append(Span(Kind.INLINE, quotation[quotation.find('"') + 1 : quotation.rfind('"')]))
            done, opened = index + 1, None
    spans.append(Span(Kind.PROSE, " ".join(words[done:])))
    return spans


def thesis_word(chunk: str) -> str:
    """The word without its punctuation. Capitals and digits are judged later, in bulk."""
    return PUNCTUATION.sub("", chunk)
