"""The silver standard of Ersoy (2022), section 3.9.1."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

NEGATIVE_MARKS = {"anger", "disgust", "fear", "sadness", "negative"}
POSITIVE_MARKS = {"joy", "surprise", "anticipation", "trust", "positive"}
WEIGHTS = (0.0, 0.9, 1.0, 1.4, 1.5, 1.7, 1.8)  # By number of marks.
STRONG_FACTOR = 3
WORD_CLASSES = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "ADV": "adverb", "VERB": "verb"}


@dataclass
class SilverStandard:
    emolex: Mapping[str, set[str]]
    mpqa: Mapping[str, tuple[str, float]]
    polart: Mapping[str, list[tuple[str, str]]]
    lemma_of: Callable[[str], str]

    def phrase_score(self, tagged_words: Iterable[tuple[str, str]]) -> float:
        """The score of (word, universal part-of-speech tag) pairs."""
        rated = [self._word(word.lower(), WORD_CLASSES.get(tag, "")) for word, tag in tagged_words]
        scores, tags = [score for score, _ in rated if score], [tag for _, tag in rated]
        mean = fmean(scores) if scores else 0.0
        return math.tanh(mean / (1 + tags.count("SHI") / 2) * (1 + tags.count("INT") / 2))

    def _word(self, word: str, word_class: str) -> tuple[float, str]:
        lemma = self.lemma_of(word)
        marks = self.emolex.get(word, self.emolex.get(lemma, set()))
        entries = self.polart.get(word) or self.polart.get(lemma) or [("", "")]
        tag = next((tag for tag, listed_class in entries if listed_class == word_class), entries[0][0])
        negative = WEIGHTS[len(marks & NEGATIVE_MARKS) + (tag == "NEG")]
        positive = WEIGHTS[len(marks & POSITIVE_MARKS) + (tag == "POS")]
        score = (positive - negative) / 2 if positive else -negative
        strength, _ = self.mpqa.get(word) or self.mpqa.get(lemma) or ("", 0)
        return score * (STRONG_FACTOR if strength == "strong" else 1), tag
