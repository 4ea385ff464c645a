"""From counts and estimates to the lexicon."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from lexitone.errors import LexitoneError
from lexitone.io.lines import read_lines
from lexitone.subjectivity.stored_run import COLUMNS
from lexitone.text.language import Language
from lexitone.text.words import lower, normalise

VECTOR_MIN_TOTAL, VECTOR_WORDS = 3, 150_000


def with_quote_score(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(quote_score=counts["quoted"] / counts["total"])


def folded(words: pd.Series, language: Language) -> pd.Series:
    return words.map(lambda word: lower(word, language)) if language.capitalised_nouns else words


def words_needing_vectors(counts: pd.DataFrame, language: Language) -> list[str]:
    return list(folded(counts["word"][counts["total"] >= VECTOR_MIN_TOTAL].head(VECTOR_WORDS), language))


def stop_list(setting: str | list[str]) -> list[str]:
    """The `stop_words` setting: the words themselves, or a file of them."""
    if isinstance(setting, str):
        return re.findall(r"[^\s,;\"]+", normalise(" ".join(read_lines(setting))))
    return setting


def select_words(
    counts: pd.DataFrame, threshold: int, stop_words: Collection[str], word_list: Collection[str] | None
) -> tuple[pd.DataFrame, dict[str, int]]:
    """The counted words that qualify, and how many were dropped for each reason."""
    tests = {"stop word": counts["word"].str.lower().isin({word.lower() for word in stop_words})}
    if word_list is not None:
        tests["not in the word list"] = ~counts["word"].isin(word_list)
    tests["below the threshold"] = counts["total"] < threshold
    kept, dropped = pd.Series(True, counts.index), {}
    for reason, fails in tests.items():
        dropped[reason] = int((kept & fails).sum())
        kept &= ~fails
    return with_quote_score(counts[kept]), {"kept": int(kept.sum()), **dropped}


def percentiles(scores: pd.Series, of_words: pd.Series) -> np.ndarray:
    """The share of the lexicon's words that score no higher."""
    return np.round(100 * np.searchsorted(np.sort(of_words), scores, "right") / len(of_words), 2)


def build_lexicon(
    words: pd.DataFrame, estimates: pd.DataFrame, rated: pd.DataFrame, language: Language
) -> pd.DataFrame:
    """The selected words with their estimates and the context model's polarity, most subjective first."""
    if words.empty:
        raise LexitoneError("no word is left for the lexicon: lower `threshold`, or use a larger corpus")
    known = estimates.set_index("word").join(rated.set_index("word")["polarity"])
    scores = known.loc[folded(words["word"], language)].set_axis(words.index)
    scores = scores.assign(percentile=percentiles(scores["subjectivity"], scores["subjectivity"]))
    return ordered(words.join(scores))


def ordered(entries: pd.DataFrame) -> pd.DataFrame:
    return (
        entries[list(COLUMNS)]
        .round({"polarity": 3, "loaded": 3})
        .sort_values(["subjectivity", "word"], ascending=[False, True])
    )
