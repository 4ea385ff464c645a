"""The one interface through which the command line, Python, spaCy and the workflow score text."""

import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lexitone.text.language import Language
from lexitone.text.sentences import Extent

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

Item = TypeVar("Item")
COLUMNS = ("subjectivity", "polarity", "coverage", "tone")
TONES = ("negative", "neutral", "positive")
SUBJECTIVE = 0.5  # From here up, a text counts as opinion.
CLAUSE_BREAK = re.compile(r"[,;:.!?()\n]|\s[-–—]\s|\b(?:but|however|although|though|while|yet)\b", re.IGNORECASE)
BATCH_TEXTS = 2000
STEPS = 10_000  # Scores have four decimals. Dividing is several times as fast as `round(score, 4)`.


class _Numbers(NamedTuple):
    subjectivity: float | None
    polarity: float | None
    coverage: float


class Score(_Numbers):
    """Both scores are None when the model cannot read the text. `coverage` is the share of its words that it knows.

    It unpacks as these three numbers. `tone` is "positive", "neutral" or "negative".
    """

    tone: str | None = None

    def row(self) -> dict[str, Any]:
        return {"subjectivity": self[0], "polarity": self[1], "coverage": self[2], "tone": self.tone}


UNREAD = Score(None, None, 0.0)


class CutOffs(NamedTuple):
    """A polarity between the two is neutral."""

    negative: float
    positive: float

    def score(self, subjectivity: float | None, polarity: float | None, coverage: float) -> Score:
        polarity = polarity and round(polarity * STEPS) / STEPS
        score = Score(subjectivity and round(subjectivity * STEPS) / STEPS, polarity, round(coverage * STEPS) / STEPS)
        if polarity is not None:
            score.tone = TONES[(polarity >= self.negative) + (polarity > self.positive)]
        return score

    def scores(self, subjectivity: "np.ndarray", polarity: "np.ndarray", coverage: "np.ndarray") -> list[Score]:
        """The same for arrays, where no score is missing."""
        rounded = [(values * STEPS).round() / STEPS + 0.0 for values in (subjectivity, polarity, coverage)]
        tones = (rounded[1] >= self.negative).astype(int) + (rounded[1] > self.positive)
        scores = list(map(Score, *(values.tolist() for values in rounded)))
        for score, tone in zip(scores, tones.tolist(), strict=True):
            score.tone = TONES[tone]
        return scores


@dataclass
class Word:
    """A word of an explanation. The parts add up to the text's scores."""

    word: str
    start: int
    end: int
    role: str
    subjectivity: float | None  # This and `polarity` are the word's own, where the model has them.
    polarity: float | None
    part: float
    subjectivity_part: float
    loaded: float  # How likely an editor would be to change it, for the sake of neutrality.

    def row(self) -> dict[str, Any]:
        return {
            name: round(value, 5) + 0.0 if isinstance(value, float) else value for name, value in asdict(self).items()
        }


class Explanation(NamedTuple):
    score: Score
    words: list[dict[str, Any]]


class Scorer(ABC):
    description: dict[str, Any]  # The model's manifest.
    language: Language  # For sentences and quotations.
    cut_offs: CutOffs
    folder: Path
    features_version = ""  # Models with the same one give the same features.
    batch_texts = BATCH_TEXTS

    @abstractmethod
    def score_batch(self, texts: Sequence[str]) -> list[Score]:
        """A text's score does not depend on the others."""

    @abstractmethod
    def words(self, text: str) -> list[Word]:
        """The words of the text's explanation, in order."""

    @abstractmethod
    def scores_and_features(self, texts: Sequence[str]) -> tuple[list[Score], "np.ndarray"]:
        """The scores, and a row of numbers for each text, from which `fit` learns."""

    @abstractmethod
    def function_words(self) -> Collection[str]:
        """Words such as "the", which say nothing about a text when they are listed alone."""

    def score_targets(self, texts: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        """The score towards a stretch of each text: that of its clause or, if that has no tone, of the whole."""
        clauses = self.score_many(map(clause_round, texts, targets))
        return [
            each if each.tone in ("negative", "positive") else whole
            for each, whole in zip(clauses, self.score_many(texts), strict=True)
        ]

    def require_readable(self, texts: Sequence[str]) -> None:  # noqa: B027
        """Refuse a collection that is mostly in a language that the model cannot read."""

    def score_batches(self, batches: Iterable[Sequence[str]]) -> Iterator[list[Score]]:
        """Score a long stream, in order, on every core."""
        return map(self.score_batch, batches)

    def score(self, text: str | None) -> Score:
        return self.score_batch([as_text(text)])[0]

    def score_many(self, texts: Iterable[str | None]) -> list[Score]:
        if hasattr(texts, "columns"):  # Iterating over a data frame gives its headings.
            raise TypeError("score_many takes one column of texts, not a table")
        texts = [texts] if isinstance(texts, str | bytes) else texts
        scores: list[Score] = []
        for batch in batched(map(as_text, texts), self.batch_texts):
            distinct = list(dict.fromkeys(batch))
            scores += map(dict(zip(distinct, self.score_batch(distinct), strict=True)).__getitem__, batch)
        return scores

    def score_frame(self, texts: Iterable[str | None]) -> "pd.DataFrame":
        """The scores as a data frame, under the index of `texts` if that is a Series."""
        import pandas as pd

        rows = [score.row() for score in self.score_many(texts)]
        frame = pd.DataFrame(rows, index=texts.index if isinstance(texts, pd.Series) else None, columns=list(COLUMNS))
        return frame.astype(dict.fromkeys(COLUMNS[:3], float))

    def explain(self, text: str | None) -> Explanation:
        """The score, and each word with its place and its parts in the polarity and the subjectivity."""
        return Explanation(self.score(text), [word.row() for word in self.words(as_text(text))])


def clause_round(text: str, target: Extent) -> str:
    breaks = list(CLAUSE_BREAK.finditer(text))
    start = max((found.end() for found in breaks if found.end() <= target.start), default=0)
    return text[start : min((found.start() for found in breaks if found.start() >= target.end), default=len(text))]


def batched(items: Iterable[Item], size: int = BATCH_TEXTS) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | bytearray):
        raise TypeError("expected text, not bytes: call .decode() on it first")
    if isinstance(value, Iterable) and not hasattr(value, "text"):
        raise TypeError(f"expected one text, not a {type(value).__name__}: call score_many or score_frame")
    # An empty cell arrives as None, or from pandas as NaN, NA or NaT.
    if value is None or str(value) in ("nan", "<NA>", "NaT"):
        return ""
    return str(value if isinstance(value, numbers.Number) else getattr(value, "text", value))


def fitted_to(parts: Sequence[float], total: float) -> list[float]:
    """Parts that add up to `total`. What is missing goes to each in proportion to its size."""
    sizes = [abs(part) + 1e-9 for part in parts]
    share = (total - sum(parts)) / (sum(sizes) or 1)
    return [part + share * size for part, size in zip(parts, sizes, strict=True)]
