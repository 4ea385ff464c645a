"""Our own reading of quotation marks (`method: default`)."""

import re
from collections.abc import Iterable

from lexitone.text.language import Language
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN, Kind, Paragraph, Span

MAX_OPEN_MARKS = 8
# Editors mix these freely: “a delay" is one quotation.
TYPED_ALIKE = '"“”„'
# Brackets glued to the text before them, or holding a number or a request. "[The film] is" is left alone.
FOOTNOTE = re.compile(
    r"""\[(?:(?<=[^\s"“„«(]\[)[^\[\]]{1,40}|(?:[a-z]{1,4}\ )?\d{1,4}|[^\[\]]{0,30}(?:needed|\?)|sic)\]""", re.VERBOSE
)
TITLE_WORD = re.compile(r"[^\W\d_][\w'’-]*")
TITLE_MAX_CHARACTERS = 120
# What title case leaves in lower case. Any other lower-case word makes a span speech.
TITLE_SMALL_WORDS = frozenset(
    "a an and as at but by for from in into n nor of off on onto or over per the to up upon v via vs with "
    "da de del della der des di du el et la le les und van von y".split()
)
BEFORE_OPENING = "([{—–-/:‘'\"“„«¿¡" + MARKUP_OPEN


class QuoteScanner:
    """Splits paragraphs into prose, quotations and titles. A mark that has no partner quotes nothing."""

    def __init__(self, language: Language, footnotes: bool = True) -> None:
        self.language, self.drops_footnotes = language, footnotes
        self.pairs = {*language.marks, MARKUP_OPEN + MARKUP_CLOSE}
        self.openers = {pair[0] for pair in self.pairs}
        self.closers = {pair[1] for pair in self.pairs}
        self.marks = sorted(self.openers | self.closers)
        alike = [mark for mark in self.marks if mark in TYPED_ALIKE]
        self.pairs |= {opener + closer for opener in alike for closer in alike}

    def spans(self, paragraphs: Iterable[Paragraph]) -> list[Span]:
        spans: list[Span] = []
        # Spans left open at a paragraph's end. They count if each next paragraph reopens and the last one closes.
        waiting: list[int] = []
        for text, block in paragraphs:
            if self.drops_footnotes and "[" in text:
                text = FOOTNOTE.sub("", text)
            positions = [] if block else self._mark_positions(text)
            if not positions:
                spans.append(Span(Kind.BLOCK if block else Kind.PROSE, text))
                waiting = []
                continue
            closed, left_open = self._pair(text, positions)
            if waiting and closed and closed[0][0] == 0:
                for index in waiting:
                    spans[index] = Span(Kind.INLINE, spans[index].text)
            if left_open != 0:
                waiting = []
            position = 0
            for start, end in closed if left_open is None else sorted([*closed, (left_open, left_open)]):
                if left_open is not None and start > left_open:
                    waiting.append(len(spans))
                spans.append(Span(Kind.PROSE, text[position:start]))
                if end > start:
                    spans.append(Span(self._kind(text, start, end), text[start + 1 : end]))
                position = end + 1
            if left_open is not None:
                waiting.append(len(spans))
            spans.append(Span(Kind.PROSE, text[position:]))
        return spans

    def _mark_positions(self, text: str) -> list[int]:
        positions = []
        for mark in self.marks:
            at = text.find(mark) if mark in text else -1  # `in` is much the quicker.
            while at >= 0:
                positions.append(at)
                at = text.find(mark, at + 1)
        return sorted(positions)

    def _pair(self, text: str, positions: list[int]) -> tuple[list[tuple[int, int]], int | None]:
        """The outermost closed pairs, and the position of the last mark still open at the end."""
        closed: list[tuple[int, int]] = []
        stack: list[int] = []
        for at in positions:
            mark = text[at]
            partner = len(stack) - 1
            while partner >= 0 and text[stack[partner]] + mark not in self.pairs:
                partner -= 1
            opens, closes = self._directions(text, at)
            if closes and partner >= 0:
                start = stack[partner]
                del stack[partner:]
                while closed and closed[-1][0] > start:
                    closed.pop()
                closed.append((start, at))
            elif opens:
                stack.append(at)
                del stack[:-MAX_OPEN_MARKS]
        return closed, stack[-1] if stack else None

    def _directions(self, text: str, at: int) -> tuple[bool, bool]:
        """Whether the mark can open a quotation here, and whether it can close one."""
        mark, before, after = text[at], text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        opens, closes = mark in self.openers, mark in self.closers
        if self.language.segmenter:  # No spaces to go by.
            return opens, closes
        if before.isalpha() and after.isalpha() and (mark == "’" or (opens and closes)):
            return False, False  # An apostrophe, or a Hebrew acronym.
        if not (opens and closes):
            return opens, closes
        if before.isspace():
            # A mark standing alone may be either; one before punctuation ends a quotation such as "well ... ".
            return True, after.isspace() or (after in ".,;:)" and not text.startswith("..", at + 1))
        starts_word = after.isalnum() or after in "[(…'‘"
        if before in BEFORE_OPENING:
            return not after.isspace(), not starts_word
        return starts_word and before in ",.;", True

    def _kind(self, text: str, start: int, end: int) -> Kind:
        if end - start > TITLE_MAX_CHARACTERS or text[start] == MARKUP_OPEN:
            return Kind.INLINE
        inner = text[start + 1 : end].strip()
        words = TITLE_WORD.findall(inner)
        if not words or not words[0][0].isupper() or not words[-1][0].isupper():
            return Kind.INLINE
        if not all(word[0].isupper() or word in TITLE_SMALL_WORDS for word in words):
            return Kind.INLINE
        if len(words) == 1 or self.language.capitalised_nouns:
            # Capitals prove little here: „Toll“, rief er. Speech shows in the punctuation.
            lead = text[max(start - 3, 0) : start].rstrip()[-1:]
            spoken = inner[-1] in ",.!?" or text[end + 1 : end + 2] in (",", ".")
            if lead in ("", ".", "!", "?", ":") and spoken:
                return Kind.INLINE
            if len(words) == 1 and (self.language.capitalised_nouns or inner[-1] == "!"):
                return Kind.INLINE
        return Kind.TITLE
