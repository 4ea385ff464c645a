"""Join the halves of a word model, and record what it was built from."""

from collections.abc import Collection, Iterable, Mapping
from statistics import fmean
from typing import Any

import pandas as pd
from scipy.special import logit

from lexitone.scoring.word.storage import NAME, RARE, RARE_NAME, WordRow, to_unit_range

OPEN_TERMS = "CC BY-SA 4.0, provided that the corpus is Wikipedia"
RESTRICTED_TERMS = "Not for redistribution: built with data that is not openly licensed (see `resources`)"
# A word is a name if this share of its uses inside sentences has a capital. Above the second, it is one in any case.
NAME_SHARE, ONLY_NAME_SHARE = 0.8, 0.97
WELL_KNOWN_NAME_USES = 25
MIN_COMMON_USES = 3
PLAINLY_POLAR = 0.3
OPINIONATED, EXPRESSION_GAP, SUREST = 0.88, 1.0, 0.97


def word_rows(
    entries: Mapping[str, WordRow], log_odds: Mapping[str, float], loaded: Mapping[str, float]
) -> dict[str, WordRow]:
    rows = {}
    for term in {*entries, *log_odds}:
        if term.replace(" ", "").isdigit():  # VADER rates "143" and "86" as slang.
            continue
        subjectivity = round(to_unit_range(log_odds[term]), 4) if term in log_odds else None
        rows[term] = entries.get(term, WordRow())._replace(
            subjectivity=subjectivity, loaded=loaded.get(term) and round(loaded[term], 2)
        )
    return rows


def rated_values(rated: pd.DataFrame) -> dict[str, float]:
    """For a word that the corpus lacks, all that is known is the context model's rating."""
    return dict(
        zip(rated["word"], logit(rated["subjectivity"].astype(float).clip(1 - SUREST, SUREST)).tolist(), strict=True)
    )


def expression_values(log_odds: Mapping[str, float], rated: pd.DataFrame) -> dict[str, float]:
    """The expressions that the context model reads as far more of an opinion than their words suggest."""
    values = {}
    for term, subjectivity in zip(rated["word"], rated["subjectivity"], strict=True):
        if subjectivity >= OPINIONATED and all(word in log_odds for word in term.split()):
            by_words, own = fmean(log_odds[word] for word in term.split()), logit(subjectivity)
            if own - by_words >= EXPRESSION_GAP:
                values[term] = (own + by_words) / 2
    return values


def with_usage(
    rows: Mapping[str, WordRow], capitals: pd.DataFrame, uses: Mapping[str, float], charged: Collection[str]
) -> dict[str, WordRow]:
    """Mark names and rare words. `charged` are the words that are never taken for names."""
    result = dict(rows)
    for term, row in rows.items():
        if " " not in term and uses.get(term, 0) < MIN_COMMON_USES and term not in charged:
            result[term] = row._replace(usage=RARE if abs(row.polarity or 0) >= PLAINLY_POLAR else RARE_NAME)
    for word, capital, small in capitals.itertuples(index=False):
        share, is_well_known = capital / (capital + small), capital >= WELL_KNOWN_NAME_USES
        if share < NAME_SHARE or word in charged or not (is_well_known or word in rows):
            continue
        # People also type names in small letters, and a name's vector carries what was said about its bearers.
        row = WordRow(polarity=0.0) if is_well_known and share >= ONLY_NAME_SHARE else rows.get(word, WordRow(0.0))
        result[word] = row._replace(usage=NAME if is_well_known else RARE_NAME)
    return result


def with_rated_names(rows: Mapping[str, WordRow], capitals: pd.DataFrame, words: Collection[str]) -> dict[str, WordRow]:
    """A rated word that the corpus never writes small, such as "lowe", is also a name, unless it is among `words`."""
    only_capital = (word for word in capitals["word"][capitals["small"] == 0] if word in rows and word not in words)
    return {**rows, **{word: rows[word]._replace(usage=RARE_NAME) for word in only_capital if not rows[word].usage}}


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
