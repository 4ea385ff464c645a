"""The words and texts behind a difference between two groups, by the very scores that were compared."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pandas as pd

from lexitone.scoring.scorer import Scorer
from lexitone.text.words import tokens

SAMPLED_ROWS, MAX_RATED_WORDS, MAX_SHOWN_CHARACTERS = 2000, 6000, 300
SHOWN_WORDS, SHOWN_TEXTS = 10, 3
MIN_LEAN = {"polarity": 0.25, "subjectivity": 0.5}  # A word that leans less when it stands alone gets no share.
MIN_STANDARD_ERRORS = 3.0  # Many words are tried, so two would often be chance.


class Side(NamedTuple):
    """What pulls one group away from the other."""

    group: str
    words: list[tuple[str, float]]  # Each with its mean part in the group's score.
    texts: list[tuple[str, float]]


class Drivers:
    def __init__(self, scorer: Scorer, voice: str | None) -> None:
        self.scorer, self.voice = scorer, voice
        self.ignored = {*scorer.model.language.stop_words, *scorer.model.function_words()}
        self.leans: dict[str, dict[str, float]] = {}
        self.words_in = cache(self._words_in)

    def _spoken(self, text: str) -> str:
        """The text as it was scored. Dots stand for the other voice."""
        if self.voice in (None, "all"):
            return " ".join(text.split())
        shown = " ".join(dict.fromkeys(each.shown for each in self.scorer.reader.read(text, self.voice).sentences))
        return " … ".join(" ".join(part.split()) for part in shown.split("   ") if part.strip())

    def _words_in(self, text: str) -> list[str]:
        """A word with a capital inside a text may be a name, and is passed over."""
        found = [token.text for token in tokens(self.scorer.reader.repair(self._spoken(text)).text)]
        words = (word.lower() for at, word in enumerate(found) if word[0].isalpha() and not (at and word[0].isupper()))
        return [word for word in words if word not in self.ignored]

    def sides(self, groups: Mapping[str, pd.DataFrame], score: str) -> list[Side]:
        """`groups` has the higher one's rows and then the lower one's, with `text` and the score."""
        chosen = [each.dropna(subset=score) for each in groups.values()]
        drawn = [each.sample(min(len(each), SAMPLED_ROWS), random_state=0) for each in chosen]
        uses = pd.Series(
            [word for each in drawn for text in each["text"] for word in set(self.words_in(text))], dtype=object
        )
        counts = uses.value_counts()
        new = [word for word in counts.index[counts > 2][:MAX_RATED_WORDS] if word not in self.leans]
        self.leans |= {word: each.row() for word, each in zip(new, self.scorer.score_many(new), strict=True)}
        parts = [self._parts(each, score) for each in drawn]
        sides = []
        for name, rows, own, other, sign in zip(groups, chosen, parts, parts[::-1], (1, -1), strict=True):
            words = [(word, mean) for word, (mean, _) in own.items() if _stands_out(own[word], other.get(word), sign)]
            extreme = (
                rows.sort_values(score, ascending=sign < 0, kind="stable").drop_duplicates("text").head(SHOWN_TEXTS)
            )
            texts = [
                (_short(self._spoken(text)), value) for text, value in zip(extreme["text"], extreme[score], strict=True)
            ]
            sides.append(Side(name, sorted(words, key=lambda each: (-sign * each[1], each[0]))[:SHOWN_WORDS], texts))
        return sides

    def _parts(self, rows: pd.DataFrame, score: str) -> dict[str, tuple[float, float]]:
        """Each word's mean part, with that mean's variance. A row's score is shared among the words that lean its way.

        A true explanation costs an encoding for every word, which would leave too small a sample.
        """
        parts: dict[str, list[float]] = defaultdict(list)
        for text, value in zip(rows["text"], rows[score], strict=True):
            leans = {
                word: math.copysign(1, value) * (self.leans.get(word, {}).get(score) or 0)
                for word in self.words_in(text)
            }
            weights = {word: lean**3 for word, lean in leans.items() if lean >= MIN_LEAN[score]}
            for word, weight in weights.items():
                parts[word].append(value * weight / sum(weights.values()))
        return {word: _mean_and_variance(each, len(rows)) for word, each in parts.items()}


def _mean_and_variance(parts: Sequence[float], rows: int) -> tuple[float, float]:
    mean = sum(parts) / rows
    return mean, max(sum(part * part for part in parts) / rows - mean**2, 0) / max(rows - 1, 1)


def _stands_out(own: tuple[float, float], other: tuple[float, float] | None, sign: int) -> bool:
    other = other or (0.0, 0.0)
    return sign * own[0] >= 0.0005 and sign * (own[0] - other[0]) > MIN_STANDARD_ERRORS * math.sqrt(own[1] + other[1])


def _short(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[: MAX_SHOWN_CHARACTERS - 1]}…"
