"""A language's modifiers and function words, with the effects in effects.toml."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexitone.text.lookup import language_row, terms_in

WORD_LISTS = {
    "groups": "group",
    "contrasts": "contrast",
    "clause_breaks": "clause",
    "phrase_breaks": "phrase",
    "function_words": "function",
}
NAME_LISTS = """given_names surnames rare_surnames everyday_surnames charged_names name_verbs determiners
stress_leads""".split()
TABLES = ("inflections", "contractions", "clitics", "suffixes", "respellings", "comparatives")


def get_grammar(code: str) -> dict[str, Any]:
    """Plain data, as a model stores it. A language with no grammar gets no modifiers, only the weighted mean."""
    shared = tomllib.loads(Path(__file__).with_name("effects.toml").read_text(encoding="utf-8"))
    row = language_row(code).get("grammar", {})
    lists = {role: row.get(key, "") for key, role in WORD_LISTS.items()} | row.get("modifiers", {})
    gendered = {word: stand_in for stand_in, words in row.get("gendered", {}).items() for word in terms_in(words)}
    roles = {term: role for role, terms in lists.items() for term in terms_in(terms)}
    for name in row.get("backwards", []):
        shared["effects"][name]["backwards"] = True
    return {
        **shared,
        "roles": dict.fromkeys(gendered, "function") | roles,
        **{key: row.get(key, {}) for key in TABLES},
        "gendered": gendered,
        **{key: terms_in(row.get(key, "")) for key in (*NAME_LISTS, "subjects", "persons")},
        "denied_comparisons": row.get("denied_comparisons", []),
    }


def base_forms(word: str, inflections: Mapping[str, Sequence[str]]) -> list[str]:
    stems = [(word[: -len(end)], tails) for end, tails in inflections.items() if word.endswith(end)]
    forms = [stem + tail for stem, tails in stems if len(stem) > 2 for tail in tails]
    return forms + [stem[:-1] for stem, _ in stems if len(stem) > 3 and stem[-1] == stem[-2]]  # "stopped"
