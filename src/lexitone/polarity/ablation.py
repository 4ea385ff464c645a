"""Our polarity model's scores for a list of terms, whole and with one mechanism off at a time."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lexitone.polarity.compose import Composer
from lexitone.polarity.entries import Entries, polarity_entries
from lexitone.polarity.units import UnitFinder
from lexitone.text.language import Language

Predictions = dict[str, float | None]


def score_terms(terms: Sequence[str], entries: Entries, grammar: Mapping[str, Any], language: Language) -> Predictions:
    finder, composer = UnitFinder(entries, grammar, language), Composer(grammar)
    return {term: composer.compose(finder.units(term)) for term in terms}


def predict_variants(
    terms: Sequence[str],
    priors: Mapping[str, Mapping[str, float]],
    adjectives: Collection[str],
    grammar: Mapping[str, Any],
    language: Language,
) -> dict[str, Predictions]:
    """`priors` holds the word priors "all", and any that were built with something left out."""
    built = {name: polarity_entries(prior, adjectives, grammar, language) for name, prior in priors.items()}
    entries = built.pop("all")
    plain_roles = {term: role for term, role in grammar["roles"].items() if role not in grammar["effects"]}
    variants = {
        "lexitone": (entries, grammar),
        "lexitone: no modifiers": (entries, {**grammar, "roles": plain_roles}),
        "lexitone: equal word weights": ({term: (polarity, 1.0) for term, (polarity, _) in entries.items()}, grammar),
        "lexitone: no multi-word entries": (
            {term: entry for term, entry in entries.items() if " " not in term},
            grammar,
        ),
    }
    for name, other in built.items():
        variants[f"lexitone: {name.replace('_', ' ', 2)}"] = (other, grammar)
    return {name: score_terms(terms, *variant, language) for name, variant in variants.items()}
