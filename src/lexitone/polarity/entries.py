"""The polarity half of a model: each word's prior and weight, and the multi-word entries."""

from collections.abc import Collection, Mapping
from typing import Any

from lexitone.polarity.compose import POLAR, Composer, word_weight
from lexitone.polarity.grammar import base_forms
from lexitone.polarity.units import UnitFinder
from lexitone.text.language import Language

# A rated phrase becomes an entry when its words would give a score at least this far off.
IDIOM_GAP = 0.25
RATING_SHARE = 0.7
Entries = dict[str, tuple[float | None, float]]


def polarity_entries(
    priors: Mapping[str, float], adjectives: Collection[str], grammar: Mapping[str, Any], language: Language
) -> Entries:
    def entry(term: str, polarity: float) -> tuple[float, float]:
        return round(polarity, 3) + 0.0, round(word_weight(polarity, term in adjectives, grammar["weights"]), 3)

    words: Entries = {term: entry(term, prior) for term, prior in priors.items() if " " not in term}
    finder, composer = UnitFinder(words, grammar, language), Composer(grammar)
    phrases: Entries = {}
    for term, rating in priors.items():
        # An entry must not swallow a modifier or an article that belongs to the text round it.
        if (
            " " in term
            and (units := finder.units(term))
            and not units[0].role
            and units[-1].role not in composer.effects
        ):
            composed = composer.compose(units)
            if composed is None or abs(rating - composed) >= IDIOM_GAP:
                phrases[term] = entry(
                    term, rating if composed is None else composed + RATING_SHARE * (rating - composed)
                )
    for word in _comparatives(priors, adjectives, grammar["comparatives"]):
        phrases |= {f"{denial} {word}": words[word] for denial in grammar["denied_comparisons"]}
    return words | phrases


def _comparatives(priors: Mapping[str, float], adjectives: Collection[str], rules: Mapping[str, Any]) -> list[str]:
    def is_comparative(word: str) -> bool:
        bases = base_forms(word, rules.get("endings", {}))
        return word in rules.get("irregular", ()) or any(base in adjectives for base in bases)

    return [word for word, prior in priors.items() if abs(prior) >= POLAR and is_comparative(word)]
