"""What the word model knows about each token. Looking it up is most of the cost of scoring, so it is done once."""

from collections.abc import Collection, Mapping
from typing import Any

from lexitone.scoring.word.memo import Memo
from lexitone.scoring.word.storage import NAME, WordRow, from_unit_range
from lexitone.text.emoji import EMOJI_POLARITY, EMOJI_SUBJECTIVITY
from lexitone.text.language import Language
from lexitone.text.words import CLAUSE_MARKS, SENTENCE_MARKS, TOKEN, lower, split_clitics

PUNCTUATION = dict.fromkeys(SENTENCE_MARKS, "sentence") | dict.fromkeys(CLAUSE_MARKS, "clause")
# These roles hold no modifier, and outside a modifier's scope they end nothing.
INERT_ROLES = ("", "function", "phrase", "group", "name")
UNRATED, NEUTRAL = WordRow(), WordRow(polarity=0.0)
EMOJI_WEIGHT = 1.0


class Unit:
    """A word or a multi-word entry. `role` is empty for a content word, and `size` counts the words it stands for."""

    __slots__ = (
        "as_name",
        "counted",
        "followers",
        "inert",
        "known",
        "log_odds",
        "polarity",
        "pull",
        "pull_weight",
        "rated",
        "role",
        "row",
        "size",
        "text",
        "weight",
    )

    def __init__(self, text: str, row: WordRow | None, role: str, size: int = 1) -> None:
        self.text, self.role, self.size, self.row = text, role, size, row or UNRATED
        self.polarity, self.weight, subjectivity, _, _ = self.row
        self.inert = role in INERT_ROLES
        self.pull_weight = 0.0 if role or self.polarity is None else self.weight
        self.pull = self.pull_weight and self.pull_weight * (self.polarity or 0.0)
        self.known = size if row else 0
        self.counted = size if row or text[:1].isalpha() else 0  # Numbers and punctuation are not in the coverage.
        self.rated = 0 if subjectivity is None else size
        self.log_odds = 0.0 if subjectivity is None else size * from_unit_range(subjectivity)
        self.as_name: Unit | None = None  # If it has a capital, and its place is yet to show whether it is a name.
        self.followers: Collection[str] | None = None  # The words with which it may start a multi-word entry.


class Vocabulary:
    """Terms in `literal` are the user's own, and are never modifiers, names or groups."""

    def __init__(
        self, words: Mapping[str, WordRow], grammar: Mapping[str, Any], language: Language, literal: Collection[str]
    ) -> None:
        self.words, self.language, self.literal = words, language, set(literal)
        self.contractions, self.clitics, self.suffixes = (
            grammar[key] for key in ("contractions", "clitics", "suffixes")
        )
        self.respellings, self.gendered = grammar.get("respellings", {}), grammar.get("gendered", {})
        self.finds_names = "given_names" in grammar and not language.capitalised_nouns  # Format 1 knew no names.
        self.roles = {term: role for term, role in grammar["roles"].items() if term not in self.literal} | PUNCTUATION
        self.protected: set[str] = set()  # All the user's terms, also those with only a subjectivity.
        self.followers: dict[str, set[str]] = {}
        self.term_units: Memo[Unit] = Memo(self.unit)
        self.chunk_units: Memo[list[Unit]] = Memo(self._chunk_units)

    def unit(self, term: str, size: int = 1) -> Unit:
        role, row = self.roles.get(term, ""), self.words.get(term)
        if (role == "group" or term in self.gendered) and term not in self.protected:
            row = NEUTRAL
        elif not row and term in EMOJI_POLARITY:
            row = WordRow(EMOJI_POLARITY[term], EMOJI_WEIGHT, EMOJI_SUBJECTIVITY)
        elif not row and size > 1:  # A modifier such as "waste of" has the polarity of its first word.
            row = self.words.get(term.partition(" ")[0], UNRATED)._replace(subjectivity=None)
        unit = Unit(term, row, role, size)
        unit.followers = self.followers.get(term)
        return unit

    def terms(self, text: str) -> list[str]:
        return [term for token in TOKEN.findall(text) for term in self.split(lower(token, self.language))]

    def _chunk_units(self, chunk: str) -> list[Unit]:
        if chunk.isalnum():
            return self.token_units(chunk)
        if len(chunk) > 2 and chunk[-1] in PUNCTUATION and chunk[:-1].isalnum():
            return [*self.chunk_units[chunk[:-1]], self.term_units[chunk[-1]]]
        return [unit for token in TOKEN.findall(chunk) for unit in self.token_units(token)]

    def token_units(self, token: str) -> list[Unit]:
        units = list(map(self.term_units.__getitem__, self.split(lower(token, self.language))))
        if not (self.finds_names and token[0].isupper()) or units[0].text in self.protected:
            return units
        first = units[0]
        is_shouted = token.isupper()
        if first.row.usage == NAME and (is_shouted or not first.role):  # "US" is a name, and "Us" is none.
            return [name_unit(first.text), *(unit if unit.role else name_unit(unit.text) for unit in units[1:])]
        if is_shouted or first.text in self.language.capitalised_words:
            return units
        units[0] = Unit(first.text, first.row if first.known else None, first.role)
        units[0].followers, units[0].as_name = first.followers, name_unit(first.text)
        return units

    def split(self, token: str) -> list[str]:
        """The terms in a lower-case token: "isn't" is "is" and "not"."""
        if token in self.literal:
            return [token]
        token = self.respellings.get(token, token)
        if token in self.contractions:
            return list(self.contractions[token].split())
        if token.isalnum():
            return [token]
        if "'" in token:
            for clitic, meaning in self.clitics.items():
                if token.endswith(clitic):
                    return [piece for piece in (token.removesuffix(clitic), meaning) if piece]
            return split_clitics(token, self.language)
        if token[0].isalnum() and "-" not in token:  # "U.S." is "US", and "1,000" is "1000".
            return [token.replace(".", "").replace(",", "")]
        if "-" not in token or token in self.words or token in self.roles:
            return [token]
        pieces = token.split("-")
        # "Pain-free" is "free of pain".
        return [self.suffixes[pieces[-1]], *pieces[:-1]] if pieces[-1] in self.suffixes else pieces


def name_unit(text: str) -> Unit:
    return Unit(text, NEUTRAL, "name")
