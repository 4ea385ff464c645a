"""Cut text into the units that a model knows: words, multi-word entries and punctuation."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import iadd
from typing import Any

import regex

from lexitone.memo import Memo
from lexitone.polarity.compose import Unit
from lexitone.text.language import Language
from lexitone.text.words import WORD, lower, normalise, segmenter, split_clitics

SENTENCE_MARKS, CLAUSE_MARKS = ".!?…。！？।؟\n", ",;:()—–，、；：،"
TOKEN = regex.compile(rf"{WORD}|[{SENTENCE_MARKS}{CLAUSE_MARKS}]")
ASCII_TOKEN = re.compile(r"[a-z0-9]++(?:['-][a-z0-9]++)*+|[.!?\n,;:()]")  # The same, on a faster engine.
PUNCTUATION = dict.fromkeys(SENTENCE_MARKS, "sentence") | dict.fromkeys(CLAUSE_MARKS, "clause")
MARKUP = regex.compile(r"</?(?:a|b|br|div|em|i|li|p|span|strong|ul)(?:\s[^<>]{0,200}+|/)?>|https?://\S++")
UNRATED = (None, 0.0)


class UnitFinder:
    """A row of `words` starts with the term's polarity and weight. Terms in `literal` are never modifiers.

    Looking words up is most of the cost of scoring, so it is done once, and a unit carries all that is known of it:
    that includes whatever number `tally` gives for its term and its row.
    """

    def __init__(
        self,
        words: Mapping[str, Sequence[Any]],
        grammar: Mapping[str, Any],
        language: Language,
        literal: Collection[str] = (),
        tally: Callable[[str, Any], int] = lambda term, row: 0,
    ) -> None:
        self.words, self.language, self.literal, self.tally = words, language, set(literal), tally
        self.contractions, self.clitics = grammar["contractions"], grammar["clitics"]
        self.suffixes = grammar["suffixes"]
        self.roles = grammar["roles"] | PUNCTUATION
        self.segment = segmenter(language.segmenter)
        # First token -> second token -> the entries that start so, as (tokens, term).
        self.entries: dict[str, dict[str, list[tuple[list[str], str]]]] = {}
        for term in [*(term for term in (*words, *self.roles) if " " in term), *literal]:
            if len(tokens := self._tokens(self._folded(term))) > 1:
                self.entries.setdefault(tokens[0], {}).setdefault(tokens[1], []).insert(0, (tokens, term))
        for term in literal:
            self.roles.pop(term, None)
        self._chunk_units, self._term_units = Memo(self._cut), Memo(self._unit)

    def units(self, text: str) -> list[Unit]:
        return self.scan(text)[0]

    def scan(self, text: str) -> tuple[list[Unit], int]:
        """The units, and the sum of their tallies."""
        if "<" in text or "://" in text:
            text = MARKUP.sub(" ", text)
        text = self._folded(text).replace(",", " ,").replace(".", " .")  # Most chunks are then bare words.
        if "(" in text or "[" in text or '"' in text:
            text = text.replace("(", "( ").replace(")", " )").replace("[", " ").replace("]", " ").replace('"', " ")
        units: list[Unit] = reduce(iadd, map(self._chunk_units.__getitem__, text.split(" ")), [])
        followers, tally = None, 0
        for unit in units:
            if followers and unit.text in followers:
                units = self._with_entries(units)
                return units, sum([unit.tally for unit in units])
            followers = unit.followers
            tally += unit.tally
        return units, tally

    def _folded(self, text: str) -> str:
        return lower(normalise(self.segment(text)), self.language)

    def _cut(self, chunk: str) -> tuple[Unit, ...]:
        if chunk.isalnum() and chunk not in self.contractions:
            return (self._term_units[chunk],)
        return tuple(map(self._term_units.__getitem__, self._tokens(chunk)))

    def _tokens(self, text: str) -> list[str]:
        find = (ASCII_TOKEN if text.isascii() else TOKEN).findall
        return [piece for token in find(text) for piece in self._split(token)]

    def _split(self, token: str) -> list[str]:
        if token in self.contractions:
            return self.contractions[token].split()
        if "'" in token and token not in self.literal:
            for clitic, meaning in self.clitics.items():
                if token.endswith(clitic):
                    return [piece for piece in (token.removesuffix(clitic), meaning) if piece]
            return split_clitics(token, self.language)
        if "-" not in token or token in self.words:
            return [token]
        pieces = token.split("-")
        # "Pain-free" is "free of pain".
        return [self.suffixes[pieces[-1]], *pieces[:-1]] if pieces[-1] in self.suffixes else pieces

    def _with_entries(self, units: list[Unit]) -> list[Unit]:
        merged, done, texts = [], 0, [unit.text for unit in units]
        for at, (first, second) in enumerate(pairwise(texts)):
            if at < done or not (entries := first in self.entries and self.entries[first].get(second)):
                continue
            if fitting := [entry for entry in entries if entry[0] == texts[at : at + len(entry[0])]]:
                tokens, term = max(fitting, key=lambda entry: len(entry[0]))
                merged += [*units[done:at], self._term_units[term]]
                done = at + len(tokens)
        return merged + units[done:]

    def _unit(self, term: str) -> Unit:
        row = self.words.get(term)
        # A modifier such as "waste of" has the polarity of its first word.
        rated = row or (" " in term and self.words.get(term.partition(" ")[0])) or UNRATED
        return Unit(term, rated[0], rated[1], self.roles.get(term, ""), self.tally(term, row), self.entries.get(term))
