"""Join the two halves of a model, and record what it was built from."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexitone.model.storage import WordRow, to_unit_range
from lexitone.polarity.entries import Entries

OPEN_TERMS = "CC BY-SA 4.0, provided that the corpus is Wikipedia"
RESTRICTED_TERMS = "Not for redistribution: built with data that is not openly licensed (see `resources`)"


def word_rows(entries: Entries, log_odds: Mapping[str, float]) -> dict[str, WordRow]:
    subjectivity = {word: round(to_unit_range(value), 4) for word, value in log_odds.items()}
    return {term: (*entries.get(term, (None, 0.0)), subjectivity.get(term)) for term in {*entries, *subjectivity}}


def credits(receipts: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """What may be passed on about each resource: no path of the machine that used it."""
    by_name = {
        receipt["name"]: {key: receipt[key] for key in ("name", "open", "terms", "citation")}
        | {"sha256": receipt["found_sha256"]}
        for receipt in receipts
    }
    return [by_name[name] for name in sorted(by_name)]


def terms_of(resources: Iterable[Mapping[str, Any]], has_own_files: bool) -> str:
    if not all(resource["open"] for resource in resources):
        return RESTRICTED_TERMS
    return OPEN_TERMS + ("; the terms of `own_files` apply too" if has_own_files else "")
