"""The polarity half of a model: each word's prior and weight, and the multi-word entries."""

from collections.abc import Collection, Mapping
from typing import Any

from lexitone.polarity.compose import Composer, word_weight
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
    return words | phrases
