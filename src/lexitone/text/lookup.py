"""Look a language up in languages/, which has one file for each."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lexitone.text.language import Language

SHARED, UNLISTED = "everywhere", "unlisted"


@cache
def language_table() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).parent.glob("languages/*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files}


def language_row(code: str) -> dict[str, Any]:
    """A variant such as pt-br has its language's row, unless it has a file of its own."""
    table = language_table()
    row = table.get(code) or table.get(code.split("-")[0]) or table[UNLISTED]
    return table[row["same_as"]] if "same_as" in row else row


def get_language(code: str, additions: Mapping[str, Mapping[str, Any]] | None = None) -> Language:
    """A language's row, extended by the user's `additions` and by what every language shares."""
    merged: dict[str, Any] = {}
    for layer in (language_table()[SHARED], language_row(code), (additions or {}).get(code, {})):
        for name in layer.keys() & Language.__dataclass_fields__.keys():
            value = layer[name]
            if isinstance(value, dict):
                merged[name] = {**merged.get(name, {}), **value}
            elif isinstance(value, list):
                merged[name] = list(dict.fromkeys([*value, *merged.get(name, [])]))
            else:
                merged[name] = value
    return Language(code=code, **merged)


@cache
def hidden_namespaces() -> frozenset[str]:
    """Those of every language's wikis, for a page whose wiki is not known."""
    return frozenset(name for row in language_table().values() for name in row.get("hidden_namespaces", ()))


def terms_in(listed: str) -> list[str]:
    """The language files keep long lists as text, with commas between the terms."""
    return [" ".join(term.split()) for term in listed.split(",") if term.strip()]


def in_any_language(field: str) -> list[str]:
    """The words that the languages' files list under a field, for where a text's language is not known."""
    return sorted({word for row in language_table().values() for word in row.get(field, "").split()})
