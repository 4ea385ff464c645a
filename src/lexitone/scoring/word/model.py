"""Score text with a word list and a grammar. A few texts need neither NumPy nor Numba, so they are scored at once."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike
from lexitone.io.processes import collector_paused, in_processes
from lexitone.scoring.scorer import UNREAD, CutOffs, Score, Scorer, Word, fitted_to
from lexitone.scoring.word.compose import Composer
from lexitone.scoring.word.reading import Reader, Reading
from lexitone.scoring.word.storage import NAME, open_model, to_unit_range
from lexitone.scoring.word.units import Unit, tally
from lexitone.scoring.word.vocabulary import PUNCTUATION
from lexitone.text.cleaning import Cleaner
from lexitone.text.edits import Edit, Rewritten
from lexitone.text.guess import other_language
from lexitone.text.language import Language
from lexitone.text.words import lower_words, segmenter

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from lexitone.scoring.word.batch import BatchScorer

OwnWords: TypeAlias = "PathLike | Mapping[str, Any] | pd.DataFrame"
CUT_OFFS = CutOffs(-0.15, 0.25)  # Round values near the best macro-F1 on DynaSent's and TweetEval's development rows.
NAMES_ONLY = 0.1  # The subjectivity of a text that only names people.
MIN_LANGUAGE_WORDS = 8
UNCOMPILED_CHARACTERS = 500_000  # Scoring this much takes as long as loading the compiled kernels.
# Less does not repay the calls to NumPy, and more would hold too many records at once.
BULK_CHARACTERS, GROUP_CHARACTERS = range(3000, 2_000_000), 400_000


class WordModel(Scorer):
    batch_texts = 10_000  # So the first batch already shows whether the kernels are worth loading.

    def __init__(self, folder: Path, own_words: "OwnWords | None" = None) -> None:
        self.description, self.table = open_model(folder)
        self.language, self.cut_offs = Language(**self.description["language"]), CUT_OFFS
        self.folder = folder
        self.grammar = self.description["grammar"]
        self.cleaner = Cleaner(self.familiarity)
        self.own_polarities: set[str] = set()
        self.own_subjectivities: set[str] = set()
        if own_words is not None:
            from lexitone.scoring.word.own_words import add_own_words

            self.own_polarities, self.own_subjectivities = add_own_words(
                own_words, self.table, self.grammar["weights"], lambda term: self.prepared(term).text
            )
        own_terms = self.own_polarities | self.own_subjectivities
        self.reader = Reader(self.table, self.grammar, self.language, own_terms, self.own_polarities)
        self.composer = Composer(self.grammar)
        self.batch_scorers: list[BatchScorer] = []
        self.characters_seen = 0

    def familiarity(self, word: str) -> int:
        row = self.table.get(word)
        return 0 if not row else 1 if row.usage else 2

    def prepared(self, text: str) -> Rewritten:
        result = self.cleaner.clean(text)
        if self.language.segmenter:
            result.apply(_word_gaps(result.text, segmenter(self.language.segmenter)(result.text)))
        return result

    def score_batch(self, texts: Sequence[str]) -> list[Score]:
        self.characters_seen += sum(map(len, texts))
        return self._score_group(texts)

    def score_batches(self, batches: Iterable[Sequence[str]]) -> Iterator[list[Score]]:
        return in_processes(self.score_batch, batches)

    def _score_group(self, texts: Sequence[str]) -> list[Score]:
        size = sum(map(len, texts))
        if size > GROUP_CHARACTERS and len(texts) > 1:
            return self._score_group(texts[: len(texts) // 2]) + self._score_group(texts[len(texts) // 2 :])
        if self.characters_seen > UNCOMPILED_CHARACTERS and size in BULK_CHARACTERS:
            with collector_paused():
                return self._score_in_bulk(texts)
        return list(map(self._score_alone, texts))

    def _score_alone(self, text: str) -> Score:
        return self.score_reading(self.reader.read(self.prepared(text).text))

    def _score_in_bulk(self, texts: Sequence[str]) -> list[Score]:
        """The few texts that may be foreign, or have no rated word, are then scored alone."""
        import numpy as np

        from lexitone.scoring.word.batch import BatchScorer
        from lexitone.text.screening import may_need_cleaning

        encoded = [text.encode(errors="surrogatepass") for text in texts]
        for at in range(len(texts)) if self.language.segmenter else may_need_cleaning(texts, encoded):
            encoded[at] = self.prepared(texts[at]).text.encode(errors="surrogatepass")
        # It is out of the list while it works, so another thread or a Ctrl-C never leaves one half updated.
        try:
            scorer = self.batch_scorers.pop()
        except IndexError:
            scorer = BatchScorer(self.reader, self.composer, self.table)
        subjectivity, polarity, known, counted, foreignness = scorer.tallies(encoded)
        self.batch_scorers.append(scorer)
        coverage = np.minimum(known / np.maximum(counted, 1), 1)
        is_odd = np.isnan(subjectivity + polarity) | ((foreignness > 0) & _may_be_foreign(known, counted))
        scores = self.cut_offs.scores(subjectivity, polarity, coverage)
        for at in np.flatnonzero(is_odd).tolist():
            scores[at] = self._score_alone(texts[at])
        return scores

    def score_reading(self, reading: Reading, parts: list[float] | None = None) -> Score:
        counted, known, rated, log_odds = tally(reading.for_subjectivity, reading.for_polarity)
        polarity = self.composer.compose(reading.for_polarity, parts)
        if counted and _may_be_foreign(known, counted) and self._is_foreign(reading.words):
            return UNREAD
        only_names = [unit for unit in reading.words if unit.role == "name"] if not rated else []
        if not known or (len(only_names) == known and not any(unit.text in self.table for unit in only_names)):
            return UNREAD
        neutral = NAMES_ONLY if not rated and polarity == 0 and self.description["format"] > 1 else None
        subjectivity = to_unit_range(log_odds / rated) if rated else neutral
        return self.cut_offs.score(subjectivity, polarity, min(known / max(counted, 1), 1))

    def _is_foreign(self, units: Sequence[Unit]) -> bool:
        """A few words of another language happen to be ours too, and would give a meaningless score."""
        rows = (self.table.get(unit.text) for unit in units if unit.counted)
        if self.description["format"] == 1 or all(row and row.usage in ("", NAME) for row in rows):
            return False
        return bool(other_language(Counter(unit.text for unit in units), self.language.code))

    def require_readable(self, texts: Sequence[str]) -> None:
        counted = [Counter(lower_words(text[:2000], self.language)) for text in texts]
        verdicts = Counter(other_language(words, self.language.code) for words in counted if words)
        overall = other_language(sum(counted, Counter()), self.language.code)
        if overall and (verdicts[None] * 2 < verdicts.total() or sum(map(Counter.total, counted)) > MIN_LANGUAGE_WORDS):
            raise LexitoneError(
                f"the texts are mostly in {overall}, and this word model reads only '{self.language.code}'; "
                "use the context model, which is the default"
            )

    def words(self, text: str) -> list[Word]:
        prepared = self.prepared(text)
        reading, places = self.reader.read_with_places(prepared.text)
        parts: list[float] = []
        score = self.score_reading(reading, parts)
        shares = [unit.row.subjectivity or 0.0 for unit in reading.for_subjectivity for _ in range(unit.size)]
        scale = (score.subjectivity or 0.0) / (sum(shares) or 1)
        words: list[Word] = []
        at = 0
        for unit, part in zip(reading.for_polarity, parts, strict=True):
            inner, share = reading.words[at : at + unit.size], scale * sum(shares[at : at + unit.size])
            start, end = prepared.origin(places[at].start, places[at + unit.size - 1].end)
            at += unit.size
            if unit.text in PUNCTUATION:
                continue
            subjectivity = (
                unit.row.subjectivity or max((each.row.subjectivity or 0 for each in inner), default=0) or None
            )
            loaded = max(map(self._loaded, inner))
            word = Word("", start, end, self._role(unit), subjectivity, unit.row.polarity, part, share, loaded)
            if words and start < words[-1].end:  # Two terms from one written word, as in "isn't".
                word = _joined(words.pop(), word)
            word.word = text[word.start : word.end]
            words.append(word)
        for word, part in zip(words, fitted_to([word.part for word in words], score.polarity or 0.0), strict=True):
            word.part = part if score.polarity is not None else 0.0
        if words and not any(shares):
            words[0].subjectivity_part = score.subjectivity or 0.0
        return words

    def _loaded(self, unit: Unit) -> float:
        if unit.row.loaded is not None:
            return unit.row.loaded
        return (unit.row.subjectivity or 0.0) * (abs(unit.polarity) if self.description["format"] > 1 else 1)

    def _role(self, unit: Unit) -> str:
        if unit.role in self.composer.effects or unit.role == "name":
            return unit.role
        return "function" if unit.role else "word" if unit.known else "unknown"

    def scores_and_features(self, texts: Sequence[str]) -> tuple[list[Score], "np.ndarray"]:
        import numpy as np

        scores = self.score_batch(texts)
        return scores, np.array([[value or 0.0 for value in score] for score in scores]).reshape(-1, 3)

    def function_words(self) -> Collection[str]:
        return [term for term, role in self.grammar["roles"].items() if role not in self.composer.effects]


def _may_be_foreign(known: Any, counted: Any) -> Any:
    """For one text's counts of words, or for arrays of them."""
    return (known <= 0.9 * counted) | (counted <= MIN_LANGUAGE_WORDS)


def _joined(first: Word, second: Word) -> Word:
    leading = max(first, second, key=lambda word: (word.role not in ("function", "unknown"), abs(word.part)))
    leading.start, leading.end = first.start, max(first.end, second.end)
    leading.part, leading.loaded = first.part + second.part, max(first.loaded, second.loaded)
    leading.subjectivity_part = first.subjectivity_part + second.subjectivity_part
    return leading


def _word_gaps(text: str, segmented: str) -> Iterator[Edit]:
    """A space after each word that the segmenter found."""
    position = 0
    for word in segmented.split():
        if (at := text.find(word, position, position + len(word) + 20)) >= 0:
            position = at + len(word)
            yield Edit(position, position, " ")
