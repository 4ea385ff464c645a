"""WordNet, through NLTK: definitions, lemmas and adjectives."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

COMMON_SENSES = 3
MAX_SYNONYMS = 10  # A sense with more words is slang, as "lettuce" and "dough" are for money.


class WordNet(WordNetCorpusReader):
    def __init__(self, folder: Path) -> None:
        nltk.data.path.append(str(folder))  # NLTK opens nothing outside its data path.
        with warnings.catch_warnings(action="ignore"):  # About the multilingual data, which is not needed.
            super().__init__(str(folder), None)

    def map_wn(self, version: str = "wordnet") -> Any:
        """NLTK would load its own installed WordNet here, to map this one onto it."""

    def definitions(self, word: str) -> list[str]:
        return [synset.definition() for synset in self.synsets(word)]

    def lemma_of(self, word: str) -> str:
        return self.morphy(word) or word

    def nouns(self) -> set[str]:
        """The nouns that are never adjectives."""
        return set(self.all_lemma_names("n")).difference(self.all_lemma_names("a"))

    def near_synonyms(self) -> set[tuple[str, str]]:
        """Pairs of nouns in which the first sense of one is a common sense of the other; and irregular plurals."""
        senses = {word: by_class["n"] for word, by_class in self._lemma_pos_offset_map.items() if by_class.get("n")}
        pairs = {(forms[0], plural) for plural, forms in self._exception_map["n"].items()}
        for word, (first, *_) in senses.items():
            names = self.synset_from_pos_and_offset("n", first).lemma_names()
            others = filter(str.islower, names if len(names) <= MAX_SYNONYMS else ())
            pairs.update((word, other) for other in others if first in senses[other][:COMMON_SENSES])
        return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1] and "".join(pair).isalpha()}

    def describing_words(self) -> set[str]:
        """Adjectives, and the adverbs made from them."""
        return self.adjectives() | {word for word in self.all_lemma_names("r") if word.endswith("ly")}

    def adjectives(self) -> set[str]:
        """The words that have at least as many senses as an adjective as they have as a noun or a verb."""
        senses = self._lemma_pos_offset_map
        count = {word: [len(senses[word].get(pos, ())) for pos in "anv"] for word in self.all_lemma_names("a")}
        return {word for word, (adjective, noun, verb) in count.items() if adjective >= max(noun, verb)}


class WordClasses(NamedTuple):
    adjectives: set[str]
    nouns: set[str]


def word_classes(folders: Iterable[Path]) -> WordClasses:
    """Empty for a language that has no WordNet folder."""
    wordnet = next(map(WordNet, folders), None)
    return WordClasses(wordnet.adjectives(), wordnet.nouns()) if wordnet else WordClasses(set(), set())
