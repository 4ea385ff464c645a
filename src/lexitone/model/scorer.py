"""Score text with a stored model. Nothing here imports NumPy, Snakemake or a training library."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lexitone.files import PathLike
from lexitone.model.storage import WordRow, from_unit_range, open_model, to_unit_range
from lexitone.polarity.compose import Composer, Unit
from lexitone.polarity.units import PUNCTUATION, UnitFinder
from lexitone.text.language import Language

SHIPPED = Path(__file__).with_name("english")
STEPS = 10_000  # Scores have four decimals. Dividing is several times as fast as `round(score, 4)`.
# A tally packs four sums into one integer, so that one `sum` adds up a text: how many words there are, how many are
# known, how many are rated for subjectivity, and their log odds.
_BITS, _PRECISION = 32, 1e6
_WORD, _KNOWN, _RATED, _LOG_ODDS = (1 << _BITS * field for field in range(4))
_MASK = _KNOWN - 1


class Score(NamedTuple):
    """Both scores are None when the text has no known word. `coverage` is the share of its words that are known."""

    subjectivity: float | None
    polarity: float | None
    coverage: float


class Model:
    def __init__(self, folder: PathLike | None = None, own_words: PathLike | None = None) -> None:
        self.description, self._words = open_model(Path(folder) if folder else SHIPPED)
        self.language = Language(**self.description["language"])
        grammar = self.description["grammar"]
        own_terms = []
        if own_words:
            from lexitone.model.own_words import add_own_words

            own_terms = add_own_words(own_words, self._words, grammar["weights"], self.language)
        self._finder = UnitFinder(self._words, grammar, self.language, own_terms, self._tally)
        self._composer = Composer(grammar)

    def score(self, text: str | None) -> Score:
        return self._score(*self._finder.scan(as_text(text)))

    def score_many(self, texts: Iterable[str | None]) -> list[Score]:
        if hasattr(texts, "columns"):  # Iterating over a data frame gives its headings.
            raise TypeError("score_many takes one column of texts, not a table")
        return [self.score(text) for text in ([texts] if isinstance(texts, str) else texts)]

    def explain(self, text: str | None) -> tuple[Score, list[dict[str, Any]]]:
        """The score, and each word's own scores and its `part` in the polarity. A modifier's part is its effect."""
        units, tally = self._finder.scan(as_text(text))
        parts: list[float] = []
        score = self._score(units, tally, parts)
        return score, list(self._describe(units, parts))

    def _score(self, units: Sequence[Unit], tally: int, parts: list[float] | None = None) -> Score:
        subjectivity, coverage = _read_tally(tally)
        polarity = self._composer.compose(units, parts)
        return Score(subjectivity, polarity and round(polarity * STEPS) / STEPS, coverage)

    def _tally(self, term: str, row: WordRow | None) -> int:
        if row and row[2] is not None:
            return (term.count(" ") + 1) * _rated_tally(row[2])
        if " " in term:  # An entry makes all its words known.
            known = _KNOWN + _WORD if row else 0
            return sum(self._tally(word, self._words.get(word)) | known for word in term.split())
        return _KNOWN + _WORD if row else 0 if term in PUNCTUATION or term[:1].isdigit() else _WORD

    def _describe(self, units: Sequence[Unit], parts: Sequence[float]) -> Iterator[dict[str, Any]]:
        for unit, part in zip(units, parts, strict=True):
            if unit.text not in PUNCTUATION:
                subjectivity, known = _read_tally(unit.tally)
                is_modifier = unit.role in self._composer.effects
                yield {
                    "word": unit.text,
                    "role": unit.role if is_modifier else "function" if unit.role else "word" if known else "unknown",
                    "subjectivity": subjectivity,
                    "polarity": unit.polarity,
                    "part": round(part * STEPS) / STEPS,
                }


@cache
def _rated_tally(subjectivity: float) -> int:
    return round(from_unit_range(subjectivity) * _PRECISION) * _LOG_ODDS + _RATED + _KNOWN + _WORD


def _read_tally(tally: int) -> tuple[float | None, float]:
    """Subjectivity and coverage."""
    words, known, rated = tally & _MASK, tally >> _BITS & _MASK, tally >> 2 * _BITS & _MASK
    subjectivity = round(to_unit_range((tally >> 3 * _BITS) / rated / _PRECISION) * STEPS) / STEPS if rated else None
    return subjectivity, round(known / words * STEPS) / STEPS if known else 0.0


def as_text(value: object) -> str:
    # An empty cell arrives as None, or from pandas as NaN or NA.
    return value if isinstance(value, str) else "" if str(value) in ("None", "nan", "<NA>") else str(value)
