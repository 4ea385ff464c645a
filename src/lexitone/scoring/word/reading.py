"""From cleaned text to the units that are scored."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from lexitone.scoring.word.names import NameFinder
from lexitone.scoring.word.storage import WordRow
from lexitone.scoring.word.units import Unit, Vocabulary
from lexitone.text.language import Language
from lexitone.text.sentences import Extent
from lexitone.text.words import tokens


class Reading(NamedTuple):
    """Each score has its own multi-word entries, so that an entry for one leaves the other alone."""

    words: list[Unit]
    for_polarity: list[Unit]
    for_subjectivity: list[Unit]


class _Entries:
    """Multi-word entries, of which the longest that fits wins."""

    def __init__(self, vocabulary: Vocabulary, terms: Iterable[str]) -> None:
        self.vocabulary = vocabulary
        self.terms: dict[tuple[str, ...], str] = {}
        self.lengths: dict[tuple[str, str], list[int]] = {}  # By an entry's first two words.
        self.units: dict[str, Unit] = {}
        for term in terms:
            words = tuple(
                term.split() if term.replace(" ", "").isalpha() and term.isascii() else vocabulary.terms(term)
            )
            words = tuple(piece for word in words for piece in vocabulary.split(word))
            if len(words) > 1:
                self.terms[words] = term
                self.lengths[words[0], words[1]] = sorted({len(words), *self.lengths.get((words[0], words[1]), ())})[
                    ::-1
                ]
                vocabulary.followers.setdefault(words[0], set()).add(words[1])

    def merged(self, units: list[Unit], starts: Sequence[int]) -> list[Unit]:
        result: list[Unit] = []
        done = 0
        for at in starts:
            for length in self.lengths.get((units[at].text, units[at + 1].text), ()) if at >= done else ():
                words = units[at : at + length]
                if len(words) == length and (term := self.terms.get(tuple([unit.text for unit in words]))):
                    if term not in self.units:
                        self.units[term] = self.vocabulary.unit(term, length)
                    result += [*units[done:at], self.units[term]]
                    done = at + length
                    break
        return result + units[done:] if done else units


class Reader:
    def __init__(
        self,
        words: Mapping[str, WordRow],
        grammar: Mapping[str, Any],
        language: Language,
        own_terms: Collection[str] = (),
        own_polarities: Collection[str] = (),
    ) -> None:
        self.vocabulary = vocabulary = Vocabulary(words, grammar, language, own_polarities)
        vocabulary.protected = set(own_terms)
        self.names = NameFinder(grammar)
        phrases = {term: words[term] for term in chain((term for term in words if " " in term), own_terms)}
        roles = [term for term in vocabulary.roles if " " in term]
        with_polarity = [term for term, row in phrases.items() if row.polarity is not None]
        with_subjectivity = [term for term, row in phrases.items() if row.subjectivity is not None]
        groups = [term for term in roles if vocabulary.roles[term] == "group"]
        own_last = sorted([*with_polarity, *roles], key=lambda term: term in own_terms)
        self.polarity_entries = _Entries(vocabulary, own_last)
        self.subjectivity_entries = _Entries(vocabulary, [*with_subjectivity, *groups])
        self.comparatives = set(grammar.get("comparative_words", ()))
        self.denials = (
            [vocabulary.terms(denial) for denial in grammar["denied_comparisons"]] if self.comparatives else []
        )
        for denial in self.denials:
            vocabulary.followers.setdefault(denial[-1], set()).update(self.comparatives)

    def read(self, text: str) -> Reading:
        # Most chunks are then bare words, so far fewer are new to the cache.
        chunks = text.replace(", ", " , ").split(" ")
        return self._resolved(list(chain.from_iterable(map(self.vocabulary.chunk_units.__getitem__, chunks))))

    def read_with_places(self, text: str) -> tuple[Reading, list[Extent]]:
        """The reading, and where each of its `words` stands."""
        placed = [(unit, token) for token in tokens(text) for unit in self.vocabulary.token_units(token.text)]
        return self._resolved([unit for unit, _ in placed]), [Extent(token.start, token.end) for _, token in placed]

    def _resolved(self, units: list[Unit]) -> Reading:
        capitals, starts, followers = [], [], None
        for at, unit in enumerate(units):
            if followers and unit.text in followers:
                starts.append(at - 1)
            if unit.as_name:
                capitals.append(at)
            followers = unit.followers
        if capitals:
            units = self.names.with_names(units, capitals)
        if not starts:
            return Reading(units, units, units)
        undenied = self._without_denials(units, starts)
        return Reading(
            units, self.polarity_entries.merged(undenied, starts), self.subjectivity_entries.merged(units, starts)
        )

    def _without_denials(self, units: list[Unit], starts: Sequence[int]) -> list[Unit]:
        """A denied comparison is a superlative, so in "could not be better" only the last word counts."""
        for end in [at + 1 for at in starts if units[at + 1].text in self.comparatives]:
            before = [unit.text for unit in units[max(end - 5, 0) : end]]
            if size := max((len(denial) for denial in self.denials if before[-len(denial) :] == denial), default=0):
                silenced = [Unit("", unit.row._replace(polarity=None), "function") for unit in units[end - size : end]]
                units = [*units[: end - size], *silenced, *units[end:]]
        return units
