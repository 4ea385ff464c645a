"""The context model as its weights were trained: on masked sentences, and beside a word model."""

import math
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexitone.scoring.context.context_model import ContextModel
from lexitone.scoring.masking.masks import Masked, Masker
from lexitone.scoring.scores import UNREAD, Score, Word, relocated
from lexitone.scoring.sentence_model import Wrapper, clause_round
from lexitone.scoring.word.units import UNRATED
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.sentences import Extent
from lexitone.text.words import tokens

# One word with its modifiers has no context to read, and people have rated such terms directly. So the word model has
# most of the say there. The share was chosen on the development terms of SCL-NMA.
TERM_WORDS, TERM_SHARE = 4, 0.6
CALIBRATION = 1.25  # The power that brings a faint polarity nearer to zero. It changes no ranking.
MIN_EDIT_CHANCE = 0.15


class TermRating(NamedTuple):
    subjectivity: float
    polarity: float


class MaskedModel(Wrapper):
    inner: ContextModel

    def __init__(self, inner: ContextModel, word_model: WordModel) -> None:
        super().__init__(inner)
        self.word_model, self.language = word_model, word_model.language
        self.masker = Masker(word_model, inner.encoder.pieces)

    def familiarity(self, word: str) -> int:
        return self.word_model.familiarity(word)

    def function_words(self) -> Collection[str]:
        return [*self.word_model.function_words(), *self.word_model.grammar["gendered"]]

    def _masked(self, sentences: Sequence[str]) -> tuple[list[Masked], list[str]]:
        """Also what the encoder is shown, which is nothing of a sentence with no word that it can read."""
        masked = list(map(self.masker.mask, sentences))
        return masked, [each.text.text.rstrip() if each.coverage else "" for each in masked]

    def _blended(self, masked: Masked, score: Score) -> Score:
        if score.polarity is None:
            return UNREAD
        term = self.word_model.composer.compose(masked.found.for_polarity) if self._is_term(masked) else None
        if term is None:
            polarity = math.copysign(abs(score.polarity) ** CALIBRATION, score.polarity)
        else:
            polarity = score.polarity + TERM_SHARE * (term - score.polarity)
        return self.cut_offs.score(score.subjectivity, polarity, masked.coverage)

    def _is_term(self, masked: Masked) -> bool:
        units = [unit for unit in masked.found.for_polarity if unit.role not in ("sentence", "question")]
        if masked.language != self.language.code or not 0 < len(units) <= TERM_WORDS:
            return False
        is_clause = units[0].text in self.word_model.grammar["subjects"] or any(not each.known for each in units)
        return not is_clause and sum(not unit.role for unit in units) <= 1

    def score(self, sentences: Sequence[str]) -> list[Score]:
        masked, shown = self._masked(sentences)
        return list(map(self._blended, masked, self.inner.score(shown)))

    def scores_and_features(self, sentences: Sequence[str]) -> tuple[list[Score], np.ndarray]:
        masked, shown = self._masked(sentences)
        scores, features = self.inner.scores_and_features(shown)
        return list(map(self._blended, masked, scores)), features

    def words(self, sentence: str) -> list[Word]:
        """That any word would be changed is likelier in an opinion, or if the top word is usually loaded."""
        masked, (score,) = self.masker.mask(sentence), self.score([sentence])
        words = relocated(self.inner.words(masked.text.text), masked.text.origin, sentence)
        top = max(words, key=lambda word: word.loaded).word.lower() if words else ""
        usual = self.word_model.table.get(top, UNRATED).loaded or 0.0
        chance = math.sqrt(max(score.subjectivity or 0.0, usual, MIN_EDIT_CHANCE))
        for word in words:
            word.role, word.loaded = ("word", chance * word.loaded) if masked.coverage else ("unknown", 0.0)
        return words

    def towards(self, sentences: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        """The mean of the tone that the encoder gives the target, and that of its clause read alone."""
        masked, shown = self._masked(sentences)
        scores = self.inner.towards(shown, [each.text.place_of(*at) for each, at in zip(masked, targets, strict=True)])
        clauses = self.score(list(map(clause_round, sentences, targets)))
        return [
            UNREAD
            if score.polarity is None
            else self.inner.target_cut_offs.score(
                score.subjectivity, fmean([score.polarity, clause.polarity or 0.0]), each.coverage
            )
            for each, score, clause in zip(masked, scores, clauses, strict=True)
        ]

    def scores_and_loaded(self, sentences: Sequence[str]) -> Iterator[tuple[Score, dict[str, float]]]:
        masked, shown = self._masked(sentences)
        words = [[token for token in tokens(sentence) if token.text[0].isalpha()] for sentence in sentences]
        places = [[each.text.place_of(*word[1:]) for word in row] for each, row in zip(masked, words, strict=True)]
        for each, row, (score, loaded) in zip(masked, words, self.inner.loaded(shown, places), strict=True):
            yield self._blended(each, score), {row[at].text: chance for at, chance in loaded.items()}

    def rate_terms(self, terms: Sequence[str]) -> list[TermRating | None]:
        """What the encoder alone makes of each term, in whatever language. None for one that it cannot read."""
        shown = [term if any(map(self.masker.readable.__getitem__, term.lower().split())) else "" for term in terms]
        scores = self.inner.score(shown)
        return [
            None if each.polarity is None else TermRating(each.subjectivity or 0.0, each.polarity) for each in scores
        ]
