"""Look a language up in languages.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lexitone.text.language import Language


@cache
def language_table() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))


def get_language(code: str, additions: Mapping[str, Mapping[str, Any]] | None = None) -> Language:
    """A language's row, extended by the user's `additions` and by what every language shares."""
    table = language_table()
    row = table.get(code) or table.get(code.split("-")[0]) or table["unlisted"]
    merged: dict[str, Any] = {}
    for layer in (table["everywhere"], row, (additions or {}).get(code, {})):
        for name, value in layer.items():
            if isinstance(value, dict):
                merged[name] = {**merged.get(name, {}), **value}
            elif isinstance(value, list):
                merged[name] = list(dict.fromkeys([*value, *merged.get(name, [])]))
            else:
                merged[name] = value
    return Language(code=code, **merged)
