"""The polarity half of a model: each word's prior and weight, and the multi-word entries."""

from collections.abc import Collection, Mapping
from typing import Any

from lexitone.scoring.word.compose import POLAR, Composer, word_weight
from lexitone.scoring.word.storage import WordRow
from lexitone.scoring.word.unit_finder import UnitFinder
from lexitone.scoring.word.units import NEUTRAL
from lexitone.text.grammar import base_forms
from lexitone.text.language import Language

# A rated phrase becomes an entry when its words would give a score at least this far off.
IDIOM_GAP = 0.25
RATING_SHARE = 0.7
Entries = dict[str, WordRow]


def polarity_entries(
    priors: Mapping[str, float], adjectives: Collection[str], grammar: Mapping[str, Any], language: Language
) -> Entries:
    def entry(term: str, polarity: float) -> WordRow:
        weight = word_weight(polarity, term in adjectives, grammar["weights"])
        return WordRow(round(polarity, 3) + 0.0, round(weight, 3))

    words = {term: entry(term, prior) for term, prior in priors.items() if " " not in term}
    finder, composer = UnitFinder(words, grammar, language), Composer(grammar)
    phrases = {}
    for term, rating in priors.items():
        units = finder.find(term).for_polarity if " " in term else []
        # An entry must not swallow a modifier or an article that belongs to the text round it, nor rate a group.
        if (
            not units
            or units[0].role
            or units[-1].role in composer.effects
            or any(unit.row is NEUTRAL for unit in units)
        ):
            continue
        composed = composer.compose(units)
        if composed is None:
            phrases[term] = entry(term, rating)
        elif abs(rating - composed) >= IDIOM_GAP:
            phrases[term] = entry(term, composed + RATING_SHARE * (rating - composed))
    return words | phrases


def with_comparatives(
    grammar: Mapping[str, Any], priors: Mapping[str, float], adjectives: Collection[str], nouns: Collection[str]
) -> dict[str, Any]:
    """The grammar, with the polar words that the rule for denied comparisons applies to. "Butcher" is a noun."""
    rules = grammar["comparatives"]

    def is_comparative(word: str) -> bool:
        is_regular = word not in nouns and any(
            base in adjectives for base in base_forms(word, rules.get("endings", {}))
        )
        return is_regular or word in rules.get("irregular", ())

    words = sorted(word for word, prior in priors.items() if abs(prior) >= POLAR and is_comparative(word))
    return {**grammar, "comparative_words": words}
