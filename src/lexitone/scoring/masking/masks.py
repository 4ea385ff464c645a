"""What the encoder is shown of a sentence, in training and in use.

Every name and every word for a group of people becomes the same placeholder, and gendered words take one form. So who
is named cannot move a score, whatever the encoder has learnt.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex

from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.reading.edits import Edit, Rewritten
from lexitone.scoring.reading.repair import COMMON_WORD, LETTERS
from lexitone.scoring.word.storage import NAME
from lexitone.scoring.word.unit_finder import Found
from lexitone.scoring.word.units import Unit
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.emoji import EMOJI_POLARITY, REPRESENTATIVE
from lexitone.text.grammar import get_grammar
from lexitone.text.guess import script_of, votes
from lexitone.text.lookup import language_row, language_table, terms_in
from lexitone.text.memo import Memo
from lexitone.text.sentences import Extent
from lexitone.text.words import EMOJI, Token, tokens

PLACEHOLDER = "X"
UNKNOWN_LANGUAGE = ""
MIN_FAMILIAR_SHARE = 0.7
EMOJI_RUN = regex.compile(rf" ?(?:{EMOJI} ?)++")
MAX_EMOJI_IN_RUN = 2
# "An X" would give away that the group's name starts with a vowel.
PLACEHOLDERS = regex.compile(rf"(?:\b([Aa])n? )?\b{PLACEHOLDER}(?:[ -]{PLACEHOLDER})*+\b")
THOUSANDS_MARK = regex.compile(r"(?<=\d),(?=\d{3}\b)")
CONTRACTED_NOT = regex.compile(r"\b(?:\p{L}{2,8}n't|cannot)\b", regex.IGNORECASE)
SHOUTED = regex.compile(r"\p{Lu}{3,}+")


class Masked(NamedTuple):
    text: Rewritten
    language: str  # A guess, or empty.
    coverage: float
    found: Found  # By the word model, in the sentence before anything was masked.


@cache
def _groups(code: str) -> frozenset[str]:
    rows = [language_row(code)] if code else language_table().values()
    return frozenset(term for row in rows for term in terms_in(row.get("grammar", {}).get("groups", "")))


@cache
def _gendered(code: str) -> dict[str, str]:
    return dict(get_grammar(code)["gendered"]) if code else {}


class Masker:
    def __init__(self, words: WordModel, pieces: Pieces) -> None:
        self.words, self.pieces = words, pieces
        self.readable: Memo[bool] = Memo(self._is_readable)

    def mask(self, sentence: str) -> Masked:
        result = self.words.segmented(sentence)
        units, places = self.words.finder.find_with_places(result.text)
        words = [unit.text for unit in units.words if unit.text[0].isalpha() or unit.text in EMOJI_POLARITY]
        coverage = sum(map(self.readable.__getitem__, words)) / len(words) if words else 0.0
        language = self._language(units.words)
        if language == self.words.language.code:
            result.apply(self._own_language_masks(result.text, units, places))
            result.replace(LETTERS, self._respelt)
            result.replace(CONTRACTED_NOT, lambda found: self._spelt_out(found[0]))
        else:
            result.apply(self._other_language_masks(list(tokens(result.text)), language))
        result.replace(PLACEHOLDERS, lambda found: f"{found[1]} {PLACEHOLDER}" if found[1] else PLACEHOLDER)
        result.replace(THOUSANDS_MARK, lambda _: "")
        result.replace(SHOUTED, lambda found: found[0].lower())  # Capitals fall apart into single letters.
        if not result.text.isascii():
            result.replace(EMOJI_RUN, _representatives)
        return Masked(result, language, coverage, units)

    def _respelt(self, word: regex.Match[str]) -> str:
        """Put back an apostrophe that was left out. This needs the language: "dont" is a French word."""
        spelling = self.words.grammar["respellings"].get(word[0].lower())
        return (
            _cased_like(word[0][0], spelling) if spelling and not word.string.startswith("'", word.end()) else word[0]
        )

    def _spelt_out(self, contraction: str) -> str:
        return _cased_like(contraction[0], " ".join(self.words.finder.vocabulary.split(contraction.lower())))

    def _is_readable(self, word: str) -> bool:
        """A word that the encoder can only spell out, letter by letter, is none that it has met."""
        if word in self.words.table or word in EMOJI_POLARITY:
            return True
        ids = self.pieces.ids(word)
        is_spelt_out = len(ids) > 1 and len(word) < (2 * len(ids) if len(ids) > 2 else 4)
        return ids.count(self.pieces.unknown) * 2 < len(ids) and not (word.isascii() and is_spelt_out)

    def _language(self, units: Sequence[Unit]) -> str:
        own = self.words.language.code
        words = [unit for unit in units if unit.text[0].isalpha()]
        tally = votes(Counter(unit.text for unit in words))
        plain = [unit for unit in words if unit.role != "name"] or [unit for unit in words if unit.row.usage == NAME]
        familiar = sum(bool(unit.role) or self.words.familiarity(unit.text) == COMMON_WORD for unit in plain)
        leader = min(tally, key=lambda code: (-tally[code], code != own, code), default=UNKNOWN_LANGUAGE)
        if plain and familiar == len(plain) and tally[leader] <= tally[own] + 1:
            return own
        if leader == own and (tally[own] > 1 or familiar >= MIN_FAMILIAR_SHARE * len(plain)):
            return own
        others = [code for code in tally if code != own]
        return min(others, key=lambda code: (-tally[code], code), default=UNKNOWN_LANGUAGE)

    def _own_language_masks(self, text: str, found: Found, places: Sequence[Extent]) -> Iterator[Edit]:
        at = done = 0
        for unit in found.for_subjectivity:
            is_person = unit.role in ("name", "group") or (unit.row.usage == NAME and not unit.role and not unit.rated)
            stand_in = PLACEHOLDER if is_person else self.words.grammar["gendered"].get(unit.text)
            start, end = places[at].start, places[at + unit.size - 1].end
            at += unit.size
            if stand_in and start >= done:
                clitic = regex.search(r"(?i)'(?:s|ll|d|ve|re)$", text[start:end])
                done = end - len(clitic[0]) if clitic else end
                if is_person or "-" not in text[start:done]:
                    yield Edit(start, done, _cased_like(text[start], stand_in))

    def _other_language_masks(self, found: Sequence[Token], language: str) -> Iterator[Edit]:
        row = language_row(language)
        capitals_mark_names = "common_words" in row and not row.get("capitalised_nouns")
        is_title = all(token.text[0].isupper() for token in found if len(token.text) > 3)
        for before, token in zip([None, *found], found, strict=False):
            word = token.text.lower()
            if word in _gendered(language):
                yield Edit(token.start, token.end, _cased_like(token.text[0], _gendered(language)[word]))
            elif word in _groups(language):
                yield Edit(token.start, token.end, PLACEHOLDER)
            elif token.text.istitle() and len(word) > 2 and script_of(word) in ("Latin", "Cyrillic"):
                inside = before is not None and before.text[0].isalpha() and capitals_mark_names and not is_title
                entry = self.words.table.get(word)
                # A word that some language writes small has a piece of its own.
                is_famous = entry is not None and entry.usage == NAME and not votes({word: 1})
                if (inside or is_famous) and (len(self.pieces.ids(word)) > 1 or (inside and is_famous)):
                    yield Edit(token.start, token.end, PLACEHOLDER)


def _cased_like(first_letter: str, word: str) -> str:
    return word[0].upper() + word[1:] if first_letter.isupper() else word


def _representatives(run: regex.Match[str]) -> str:
    emoji = dict.fromkeys(REPRESENTATIVE.get(each, each) for each in run[0].replace(" ", ""))
    return f" {' '.join(list(emoji)[:MAX_EMOJI_IN_RUN])} "
