"""Rewrite a text, and remember where each part of the result came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from regex import Match, Pattern

from lexitone.text.sentences import Extent


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class _Change(NamedTuple):
    new: Extent
    old: Extent


class Rewritten:
    def __init__(self, text: str) -> None:
        self.text = text
        self._rounds: list[list[_Change]] = []

    def apply(self, edits: Iterable[Edit]) -> None:
        """The edits are in order, and do not overlap."""
        pieces, changes, position, growth = [], [], 0, 0
        for start, end, replacement in edits:
            pieces += [self.text[position:start], replacement]
            changes.append(_Change(Extent(start + growth, start + growth + len(replacement)), Extent(start, end)))
            position, growth = end, growth + len(replacement) - (end - start)
        if changes:
            self.text = "".join([*pieces, self.text[position:]])
            self._rounds.append(changes)

    def replace(self, pattern: Pattern[str], replacement: Callable[[Match[str]], str]) -> None:
        found = ((match, replacement(match)) for match in pattern.finditer(self.text))
        self.apply(Edit(match.start(), match.end(), new) for match, new in found if new != match[0])

    def origin(self, start: int, end: int) -> Extent:
        """The stretch of the first text that became this stretch of the last."""
        for changes in reversed(self._rounds):
            start, end = _character_origin(changes, start).start, _character_origin(changes, end - 1).end
        return Extent(start, end)

    def place_of(self, start: int, end: int) -> Extent:
        """The stretch of the last text that this stretch of the first became."""
        first = bisect_right(range(len(self.text)), start, key=lambda at: self.origin(at, at + 1).end)
        return Extent(first, bisect_left(range(len(self.text)), end, key=lambda at: self.origin(at, at + 1).start))


def _character_origin(changes: list[_Change], at: int) -> Extent:
    before = bisect_right(changes, at, key=lambda change: change.new.start)
    if before:
        change = changes[before - 1]
        if at < change.new.end:
            return change.old
        at += change.old.end - change.new.end
    return Extent(at, at + 1)
