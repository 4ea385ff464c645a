"""Find multi-word entries and denied comparisons. They share one tree of words, in which the longest match wins."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexitone.kernels.marking import building_kernel, copy
from lexitone.scoring.word.units import Unit, Units

NO_ENTRY, NODE_BITS = -1, 31
Branches = Mapping[int, int]  # A node and a word, as one number, lead to the next node.


class Entries(NamedTuple):
    at_node: Sequence[int]  # For each node, which of the units ends there.
    units: Units


class Phrases(NamedTuple):
    polarities: Entries
    subjectivities: Entries
    denials: Entries  # Its unit stands in for each word before the comparative.


class Tree:
    """A word's number is also the node that it leads to from the root."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.branches: dict[int, int] = {}

    def add(self, words: Sequence[str]) -> int:
        """Returns the node where the words end."""
        node, *later = [self.words.setdefault(word, self.size) for word in words]
        for word in later:
            node = self.branches.setdefault(node << NODE_BITS | word, self.size)
        return node

    @property
    def size(self) -> int:
        return 1 + len(self.words) + len(self.branches)

    def entries(self, units: Iterable[tuple[int, Unit]]) -> Entries:
        """From each unit with its node, once the tree is whole."""
        by_node = dict(units)
        at_node = [NO_ENTRY] * self.size
        for number, node in enumerate(by_node):
            at_node[node] = number
        return Entries(at_node, list(by_node.values()))


@building_kernel
def with_phrases(words: list[Unit], branches: Branches, phrases: Phrases) -> tuple[list[Unit], list[Unit]]:
    """The units for polarity and for subjectivity. An entry for either score leaves the other alone."""
    starts = [
        at
        for at in range(len(words) - 1)
        if words[at].word and words[at + 1].word and words[at].word << NODE_BITS | words[at + 1].word in branches
        if not words[at].is_sure_name
    ]
    if len(starts) == 0:
        return words, words
    undenied = words.copy()
    # A denied comparison is a superlative, so in "could not be better" only the last word counts.
    for start, end, entry in _matches(words, starts, branches, phrases.denials):
        for at in range(start, end - 1):
            copy(phrases.denials.units, entry, entry + 1, undenied, at)
    for_polarity = _merged(undenied, starts, branches, phrases.polarities)
    return for_polarity, _merged(words.copy(), starts, branches, phrases.subjectivities)


@building_kernel
def _matches(words: Units, starts: list[int], branches: Branches, entries: Entries) -> list[tuple[int, int, int]]:
    """The extent and the number of each entry that is found."""
    found = []
    done = 0
    for start in starts:
        if start < done:
            continue
        node, entry = words[start].word, NO_ENTRY
        for at in range(start + 1, len(words)):
            branch = node << NODE_BITS | words[at].word
            if branch not in branches:
                break
            node = branches[branch]
            if entries.at_node[node] != NO_ENTRY:
                done, entry = at + 1, entries.at_node[node]
        if entry != NO_ENTRY:
            found.append((start, done, entry))
    return found


@building_kernel
def _merged(units: list[Unit], starts: list[int], branches: Branches, entries: Entries) -> list[Unit]:
    """Put each entry in place of its words. This overwrites `units`."""
    size = position = 0
    for start, end, entry in _matches(units, starts, branches, entries):
        size = copy(units, position, start, units, size)
        size, position = copy(entries.units, entry, entry + 1, units, size), end
    return units[: copy(units, position, len(units), units, size)]
