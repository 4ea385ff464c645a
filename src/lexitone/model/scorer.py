"""Score text with a stored model. Nothing here imports NumPy, Snakemake or a training library."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexitone.files import PathLike
from lexitone.model.storage import from_unit_range, open_model, to_unit_range
from lexitone.polarity.compose import Composer, Unit
from lexitone.polarity.units import PUNCTUATION, UnitFinder
from lexitone.text.language import Language

SHIPPED = Path(__file__).with_name("english")
DECIMALS = 4
# The sum of a unit's log odds of subjectivity, and how many of its words have one, are known, and there are.
_Tally = tuple[float, int, int, int]
_UNKNOWN_WORD, _NO_WORD = (0.0, 0, 0, 1), (0.0, 0, 0, 0)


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
        self._finder = UnitFinder(self._words, grammar, self.language, own_terms)
        self._composer = Composer(grammar)
        self._tallies: dict[str, _Tally] = dict.fromkeys(PUNCTUATION, _NO_WORD)

    def score(self, text: str | None) -> Score:
        return self._score(self._finder.units(as_text(text)))

    def score_many(self, texts: Iterable[str | None]) -> list[Score]:
        return [self.score(text) for text in ([texts] if isinstance(texts, str) else texts)]

    def explain(self, text: str | None) -> tuple[Score, list[dict[str, Any]]]:
        """The score, and each word's own scores and its `part` in the polarity. A modifier's part is its effect."""
        units = self._finder.units(as_text(text))
        parts: list[float] = []
        score = self._score(units, parts)
        return score, list(self._describe(units, parts))

    def _score(self, units: Sequence[Unit], parts: list[float] | None = None) -> Score:
        tallies = self._tallies
        rows = [tallies.get(unit[0]) or self._tally(unit[0]) for unit in units]
        log_odds, rated, known, words = map(sum, zip(_NO_WORD, *rows, strict=True))
        polarity = self._composer.compose(units, parts)
        if not known:
            return Score(None, None, 0.0)
        subjectivity = round(to_unit_range(log_odds / rated), DECIMALS) if rated else None
        return Score(subjectivity, polarity and round(polarity, DECIMALS) + 0.0, round(known / words, DECIMALS))

    def _tally(self, term: str) -> _Tally:
        row, size = self._words.get(term), term.count(" ") + 1
        if row and row[2] is not None:
            tally = (from_unit_range(row[2]) * size, size, size, size)
        elif size > 1:
            log_odds, rated, known, _ = map(sum, zip(*map(self._tally, term.split()), strict=True))
            tally = (log_odds, rated, size if row else known, size)
        elif row:
            tally = (0.0, 0, 1, 1)
        else:  # Not remembered: a stream of text holds no end of unknown words.
            return _NO_WORD if term[0].isdigit() else _UNKNOWN_WORD
        self._tallies[term] = tally
        return tally

    def _describe(self, units: Sequence[Unit], parts: Sequence[float]) -> Iterator[dict[str, Any]]:
        for unit, part in zip(units, parts, strict=True):
            if unit.text not in PUNCTUATION:
                log_odds, rated, known, _ = self._tally(unit.text)
                is_modifier = unit.role in self._composer.effects
                yield {
                    "word": unit.text,
                    "role": unit.role if is_modifier else "function" if unit.role else "word" if known else "unknown",
                    "subjectivity": round(to_unit_range(log_odds / rated), DECIMALS) if rated else None,
                    "polarity": unit.polarity,
                    "part": round(part, DECIMALS) + 0.0,
                }


def as_text(value: object) -> str:
    # An empty cell arrives as None, or from pandas as NaN or NA.
    return value if isinstance(value, str) else "" if str(value) in ("None", "nan", "<NA>") else str(value)
