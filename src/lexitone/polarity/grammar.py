"""Look up a language's modifiers and function words in grammar.toml."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

WORD_LISTS = {
    "contrasts": "contrast",
    "clause_breaks": "clause",
    "phrase_breaks": "phrase",
    "function_words": "function",
}


def get_grammar(code: str) -> dict[str, Any]:
    """Plain data, as a model stores it. A language with no row gets no modifiers, only the weighted mean."""
    table = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text(encoding="utf-8"))
    row = table.get(code.split("-")[0], {})
    lists = {role: row.get(key, "") for key, role in WORD_LISTS.items()} | row.get("modifiers", {})
    effects = table["effects"]
    for name in row.get("backwards", []):
        effects[name]["backwards"] = True
    return {
        "roles": {term.strip(): role for role, terms in lists.items() for term in terms.split(",") if term.strip()},
        "effects": effects,
        "weights": table["weights"],
        **{key: row.get(key, {}) for key in ("inflections", "contractions", "clitics", "suffixes", "comparatives")},
        "denied_comparisons": row.get("denied_comparisons", []),
    }


def base_forms(word: str, inflections: Mapping[str, Sequence[str]]) -> list[str]:
    stems = [(word[: -len(end)], tails) for end, tails in inflections.items() if word.endswith(end)]
    forms = [stem + tail for stem, tails in stems if len(stem) > 2 for tail in tails]
    return forms + [stem[:-1] for stem, _ in stems if len(stem) > 3 and stem[-1] == stem[-2]]  # "stopped"
