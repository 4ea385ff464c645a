"""Cut text into the units that a model knows: words, multi-word entries and punctuation."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

import regex

from lexitone.polarity.compose import Unit
from lexitone.text.language import Language
from lexitone.text.words import WORD, lower, normalise, segmenter, split_clitics

SENTENCE_MARKS, CLAUSE_MARKS = ".!?…。！？।؟\n", ",;:()—–，、；：،"
TOKEN = regex.compile(rf"{WORD}|[{SENTENCE_MARKS}{CLAUSE_MARKS}]")
# The same for ASCII text, which the standard engine scans faster.
ASCII_TOKEN = re.compile(r"[a-z0-9]++(?:['-][a-z0-9]++)*+|[.!?\n,;:()]")
PUNCTUATION = {
    **{mark: Unit(mark, None, 0.0, "sentence") for mark in SENTENCE_MARKS},
    **{mark: Unit(mark, None, 0.0, "clause") for mark in CLAUSE_MARKS},
}


class UnitFinder:
    """A row of `words` starts with the term's polarity and weight. Terms in `literal` are never modifiers."""

    def __init__(
        self,
        words: Mapping[str, Sequence[Any]],
        grammar: Mapping[str, Any],
        language: Language,
        literal: Collection[str] = (),
    ) -> None:
        self.words, self.language, self.literal = words, language, set(literal)
        self.contractions, self.clitics = grammar["contractions"], grammar["clitics"]
        self.suffixes = grammar["suffixes"]
        self.roles = dict(grammar["roles"])
        self.segment = segmenter(language.segmenter)
        self.known: dict[str, Unit] = dict(PUNCTUATION)  # Filled on first use, which keeps loading quick.
        # First two tokens -> the entries that start so, as (tokens, term), longest first.
        self.entries: dict[tuple[str, str], list[tuple[list[str], str]]] = {}
        for term in [*(term for term in (*words, *self.roles) if " " in term), *literal]:
            if len(tokens := self.tokens(term)) > 1:
                self.entries.setdefault((tokens[0], tokens[1]), []).insert(0, (tokens, term))
        for entries in self.entries.values():
            entries.sort(key=lambda entry: -len(entry[0]))
        for term in literal:
            self.roles.pop(term, None)

    def tokens(self, text: str) -> list[str]:
        text = lower(normalise(self.segment(text)), self.language)
        found: list[str] = (ASCII_TOKEN if text.isascii() else TOKEN).findall(text)
        if "'" in text or "-" in text or not self.contractions.keys().isdisjoint(found):
            return [piece for token in found for piece in ((token,) if token in self.known else self._split(token))]
        return found

    def _split(self, token: str) -> list[str]:
        if token in self.contractions:
            return self.contractions[token].split()
        if "'" in token and token not in self.literal:
            for clitic, meaning in self.clitics.items():
                if token.endswith(clitic):
                    return [piece for piece in (token.removesuffix(clitic), meaning) if piece]
            return split_clitics(token, self.language)
        if token in self.words:
            return [token]
        pieces = token.split("-")
        # "Pain-free" is "free of pain".
        return [self.suffixes[pieces[-1]], *pieces[:-1]] if len(pieces) > 1 and pieces[-1] in self.suffixes else pieces

    def units(self, text: str) -> list[Unit]:
        tokens, known = self.tokens(text), self.known
        if not self.entries.keys().isdisjoint(pairwise(tokens)):
            tokens = self._with_entries(tokens)
        return [known.get(token) or self._unit(token) for token in tokens]

    def _with_entries(self, tokens: list[str]) -> list[str]:
        merged, done = [], 0
        for at, pair in enumerate(pairwise(tokens)):
            if pair in self.entries and at >= done:
                for entry, term in self.entries[pair]:
                    if tokens[at : at + len(entry)] == entry:
                        merged += [*tokens[done:at], term]
                        done = at + len(entry)
                        break
        return merged + tokens[done:]

    def _unit(self, term: str) -> Unit:
        if term not in self.words and term not in self.roles:
            return Unit(term, None, 0.0, "")
        # A modifier such as "waste of" has the polarity of its first word.
        polarity, weight, *_ = self.words.get(term) or self.words.get(term.partition(" ")[0], (None, 0.0))
        self.known[term] = unit = Unit(term, polarity, weight, self.roles.get(term, ""))
        return unit
