"""The data behind the report's searchable lexicon, cut to a size that can be e-mailed."""

import json
from typing import Any

import pandas as pd

from lexitone.subjectivity.examples import PER_WORD

WORD_BYTES, EXAMPLE_BYTES = 4_000_000, 5_000_000


def _size(value: object) -> int:
    """Its bytes in the page, where <, >, & and ' take six each."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return len(text.encode()) + 5 * sum(map(text.count, "<>&'")) + 1


def lexicon_data(lexicon: pd.DataFrame, examples: pd.DataFrame) -> dict[str, Any]:
    """The most frequent words that fit, and examples for them, starting with the most subjective."""
    rows: list[list[Any]] = []
    room = WORD_BYTES
    for entry in lexicon.sort_values(["total", "word"], ascending=[False, True]).itertuples():
        scores = entry.subjectivity, entry.low, entry.high  # As lexicon.tsv has them: the page rounds once.
        rated = (None if pd.isna(value) else value for value in (entry.polarity, entry.loaded))
        row: list[Any] = [entry.word, entry.quoted, entry.total, *scores, *rated, []]
        if (room := room - _size(row)) < 0:
            break
        rows.append(row)
    rows.sort(key=lambda row: -row[3])
    by_word: dict[str, list[tuple[str, str]]] = {}
    for word, text, article in examples.fillna("").itertuples(index=False):
        by_word.setdefault(word, []).append((text, article))
    sentences: dict[tuple[str, str], int] = {}
    room = EXAMPLE_BYTES
    for place in range(PER_WORD):  # Every word gets one, before any gets a second.
        for row in rows:
            for example in by_word.get(row[0].lower(), [])[place : place + 1] if row[1] and room > 0 else ():
                room -= 7 + (0 if example in sentences else _size(example))
                row[-1].append(sentences.setdefault(example, len(sentences)))
    return {"words": rows, "sentences": list(sentences), "lacksRoom": room <= 0}
