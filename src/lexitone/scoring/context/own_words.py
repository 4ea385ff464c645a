"""A user's own terms under the context model: a sentence that holds one is scored by the word model's rules."""

from functools import cache

from lexitone.scoring.word.compose import Composer
from lexitone.scoring.word.model import WordModel
from lexitone.scoring.word.reading import Reader, Reading
from lexitone.scoring.word.storage import to_unit_range
from lexitone.text.grammar import get_grammar
from lexitone.text.lookup import get_language


class OwnScores:
    def __init__(self, words: WordModel) -> None:
        self.words = words
        self._rules = cache(self._rules_for)

    def _rules_for(self, code: str) -> tuple[Reader, Composer]:
        """In another language, the model's own words would only match by chance."""
        if code == self.words.language.code:
            return self.words.reader, self.words.composer
        terms = self.words.own_polarities | self.words.own_subjectivities
        rows = {term: self.words.table[term] for term in terms}
        grammar = get_grammar(code)
        return Reader(rows, grammar, get_language(code or "und"), terms, self.words.own_polarities), Composer(grammar)

    def _holds(self, reading: Reading) -> tuple[bool, bool]:
        return (
            any(unit.text in self.words.own_subjectivities for unit in reading.for_subjectivity),
            any(unit.text in self.words.own_polarities for unit in reading.for_polarity),
        )

    def occur_in(self, text: str) -> bool:
        return any(self._holds(self.words.reader.read(self.words.prepared(text).text)))

    def scores(self, sentence: str, language: str) -> tuple[float | None, float | None]:
        """The sentence's subjectivity and polarity, each only if it holds a term that the user gave that score."""
        reader, composer = self._rules(language)
        reading = reader.read(self.words.prepared(sentence).text)
        has_subjectivity, has_polarity = self._holds(reading)
        units, subjectivity = reading.for_subjectivity, None
        if has_subjectivity:
            subjectivity = to_unit_range(sum(unit.log_odds for unit in units) / sum(unit.rated for unit in units))
        return subjectivity, composer.compose(reading.for_polarity) if has_polarity else None
