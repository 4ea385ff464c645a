"""A development set of opinion against narration: film reviews, and the plots that the corpus retells."""

import random
import re
from collections.abc import Collection, Iterable, Sequence

import pandas as pd

from lexitone.text.sentences import sentences

# A plot is told in the present tense, about people, with no dates and no quotations.
PERSON = re.compile(r"\b(?:he|she|his|her|him)\b", re.IGNORECASE)
PRESENT = re.compile(
    r"\b(?:is|tells|finds|decides|meets|learns|discovers|returns|tries|falls|takes|goes|asks|becomes)\b"
)
NO_PLOT = re.compile(r"\b(?:was|were|\d{4})\b|[\"“]")
MIN_SIGNS, SENTENCE_WORDS, SIZE = 3, range(10, 41), 2000


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def review_set(reviews: Iterable[str], paragraphs: Iterable[str], tests: Collection[str], seed: int) -> pd.DataFrame:
    """Lower-case sentences, none of which is among the `tests`."""
    plots = (
        sentence
        for text in paragraphs
        if not NO_PLOT.search(text) and min(len(PERSON.findall(text)), len(PRESENT.findall(text))) >= MIN_SIGNS
        for sentence in sentences(text)
    )
    taken, chance = set(map(_letters, tests)), random.Random(seed)

    def drawn(texts: Iterable[str]) -> Sequence[str]:
        pool = sorted(
            {text.lower() for text in texts if len(text.split()) in SENTENCE_WORDS and _letters(text) not in taken}
        )
        return chance.sample(pool, min(SIZE, len(pool)))

    rows = [(text, label) for label, texts in enumerate((plots, reviews)) for text in drawn(texts)]
    return pd.DataFrame(rows, columns=["text", "label"])
