"""Score text with the sentence encoder."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexitone.scoring.context.encoder import LOADED, MAX_PIECES, NETWORK, TONE, Encoded, Encoder, sigmoid, softmax
from lexitone.scoring.context.own_words import OwnScores
from lexitone.scoring.context.preparing import Prepared, Preparer
from lexitone.scoring.manifest import read_manifest, require_intact
from lexitone.scoring.scorer import UNREAD, CutOffs, Score, Scorer, Word, batched, clause_round, fitted_to
from lexitone.scoring.word.model import OwnWords, WordModel
from lexitone.scoring.word.units import UNRATED
from lexitone.text.sentences import Extent, sentence_extents
from lexitone.text.words import CLAUSE_MARKS, SENTENCE_MARKS, Token, tokens

# One word with its modifiers has no context to read, and people have rated such terms directly. So the word model has
# most of the say there. The share was chosen on the development terms of SCL-NMA.
TERM_WORDS, TERM_SHARE = 4, 0.6
CALIBRATION = 1.25  # The power that brings a faint polarity nearer to zero. It changes no ranking.
MIN_EDIT_CHANCE = 0.15
WINDOWS_AT_ONCE = 4000


class TermRating(NamedTuple):
    subjectivity: float
    polarity: float


@dataclass
class _Window:
    """A stretch of a prepared text that is encoded as one."""

    place: Extent
    ids: list[int]
    first_piece: int = 0  # In a sentence that is too long for one window.
    # What the word model or the user's own words say, and how much that counts.
    own_polarity: float | None = None
    own_share: float = 1.0
    own_subjectivity: float | None = None

    def scores(self, encoded: Encoded) -> tuple[float, float]:
        polarity = encoded.polarity
        if self.own_polarity is not None:
            polarity += self.own_share * (self.own_polarity - polarity)
        else:
            polarity = math.copysign(abs(polarity) ** CALIBRATION, polarity)
        return encoded.subjectivity if self.own_subjectivity is None else self.own_subjectivity, polarity


class ContextModel(Scorer):
    def __init__(self, folder: Path, own_words: "OwnWords | None" = None) -> None:
        self.description = read_manifest(folder)
        require_intact(folder, self.description["files"])
        self.word_model = WordModel(folder / self.description["word_model"])
        self.language, self.cut_offs = self.word_model.language, CutOffs(*self.description["cut_offs"])
        self.own = (
            None if own_words is None else OwnScores(WordModel(folder / self.description["word_model"], own_words))
        )
        self.folder, self.features_version = folder, self.description["files"][NETWORK]
        self.encoder = Encoder(folder)
        self.preparer = Preparer(self.word_model, self.encoder.pieces)

    def _prepared(self, text: str) -> tuple[Prepared, list[_Window]]:
        prepared = self.preparer.prepare(text)
        shown = prepared.text.text
        has_own_words = self.own is not None and self.own.occur_in(text)
        if not prepared.coverage and not has_own_words:
            return prepared, []
        whole = Extent(0, _period(shown))
        ids = self.encoder.pieces.ids(shown[: whole.end]) if whole.end <= 12 * MAX_PIECES else []
        if 0 < len(ids) <= MAX_PIECES and not has_own_words:
            windows = [_Window(whole, ids)]
            if self._is_term(prepared):
                windows[0].own_polarity = self.word_model.composer.compose(prepared.reading.for_polarity)
                windows[0].own_share = TERM_SHARE
            return prepared, windows
        windows = [
            each for place in sentence_extents(shown[: whole.end]) for each in self._sentence_windows(shown, place)
        ]
        for window in windows if self.own and has_own_words else ():
            start, end = prepared.text.origin(*window.place)
            window.own_subjectivity, window.own_polarity = self.own.scores(text[start:end], prepared.language)  # type: ignore[union-attr]
        return prepared, windows

    def _sentence_windows(self, text: str, place: Extent) -> Iterator[_Window]:
        ids = self.encoder.pieces.ids(text[place.start : place.end])
        size = math.ceil(len(ids) / math.ceil(len(ids) / MAX_PIECES)) if ids else 1
        return (_Window(place, ids[start : start + size], start) for start in range(0, len(ids), size))

    def _is_term(self, prepared: Prepared) -> bool:
        units = [unit for unit in prepared.reading.for_polarity if unit.role != "sentence"]
        if prepared.language != self.language.code or not 0 < len(units) <= TERM_WORDS:
            return False
        is_clause = units[0].text in self.word_model.grammar["subjects"] or any(not each.known for each in units)
        return not is_clause and sum(not unit.role for unit in units) <= 1

    def _encoded(self, texts: Sequence[str]) -> Iterator[tuple[Prepared, list[_Window], list[Encoded]]]:
        prepared = [self._prepared(text) for text in texts]
        ids = (window.ids for _, windows in prepared for window in windows)
        encoded = (each for batch in batched(ids, WINDOWS_AT_ONCE) for each in self.encoder.encode(batch))
        return ((text, windows, [next(encoded) for _ in windows]) for text, windows in prepared)

    def _score(self, prepared: Prepared, windows: Sequence[_Window], encoded: Sequence[Encoded]) -> Score:
        if not windows:
            return UNREAD
        subjectivities, polarities = zip(*map(_Window.scores, windows, encoded), strict=True)
        sizes = [len(window.ids) for window in windows]
        if not prepared.coverage:  # Nothing in it is known but the user's own words.
            return self.cut_offs.score(windows[0].own_subjectivity, windows[0].own_polarity, 1.0)
        return self.cut_offs.score(fmean(subjectivities, sizes), fmean(polarities, sizes), prepared.coverage)

    def score_batch(self, texts: Sequence[str]) -> list[Score]:
        return [self._score(*each) for each in self._encoded(texts)]

    def scores_and_features(self, texts: Sequence[str]) -> tuple[list[Score], np.ndarray]:
        scores, rows = [], np.zeros((len(texts), len(self.encoder.pieces.centre)), np.float32)
        for row, (prepared, windows, encoded) in zip(rows, self._encoded(texts), strict=True):
            scores.append(self._score(prepared, windows, encoded))
            if windows:
                row[:] = np.average(
                    [each.state for each in encoded], axis=0, weights=[len(each.ids) for each in windows]
                )
        return scores, rows

    def function_words(self) -> Collection[str]:
        return [*self.word_model.function_words(), *self.word_model.grammar["gendered"]]

    def _piece_places(self, prepared: Prepared, windows: Sequence[_Window]) -> Iterator[list[Extent]]:
        """Where the pieces of each window stand in the text as it was written."""
        places: list[Extent] = []
        for window in windows:
            start, end = window.place
            if not window.first_piece:
                places = self.encoder.pieces.placed(prepared.text.text[start:end]).places
            chosen = places[window.first_piece : window.first_piece + len(window.ids)]
            yield [prepared.text.origin(start + each.start, start + each.end) for each in chosen]

    def words(self, text: str) -> list[Word]:
        """A word's part is how far the score moves when the word is left out, scaled so that the parts add up."""
        ((prepared, windows, encoded),) = self._encoded([text])
        cleaned = self.word_model.prepared(text)
        places = dict.fromkeys(cleaned.origin(t.start, t.end) for t in tokens(cleaned.text) if _is_word(t.text))
        words = [Word(text[start:end], start, end, "word", None, None, 0.0, 0.0, 0.0) for start, end in places]
        owners = _Owners(words)
        total = sum(len(window.ids) for window in windows)
        for window, whole, places_of_pieces in zip(
            windows, encoded, self._piece_places(prepared, windows), strict=True
        ):
            pieces_of = owners.pieces_by_word(places_of_pieces)
            without = self.encoder.encode([_left_out(window.ids, pieces) for pieces in pieces_of.values()])
            subjectivity, polarity = window.scores(whole)
            moves = [whole.polarity - each.polarity for each in without]
            subjectivity_moves = [whole.subjectivity - each.subjectivity for each in without]
            parts = zip(fitted_to(moves, polarity), fitted_to(subjectivity_moves, subjectivity), moves, strict=True)
            for at, (part, subjectivity_part, move) in zip(pieces_of, parts, strict=True):
                word, share = words[at], len(window.ids) / total
                word.part += share * part
                word.subjectivity_part += share * subjectivity_part
                word.polarity = max(-1.0, min(1.0, move))
            if pieces_of:
                self._mark_loaded([words[at] for at in pieces_of], pieces_of.values(), whole)
        return _adding_up(words, self._score(prepared, windows, encoded))

    def _mark_loaded(self, words: Sequence[Word], pieces: Iterable[Sequence[int]], window: Encoded) -> None:
        """The head learnt only from edited sentences, so it says which word would go, and not whether any would.

        That is likelier if the sentence is an opinion, or if its top word is usually loaded.
        """
        logits = np.array([window.pieces[each, LOADED].mean() for each in pieces])
        usual = self.word_model.table.get(words[int(logits.argmax())].word.lower(), UNRATED).loaded or 0.0
        chance = math.sqrt(max(window.subjectivity, usual, MIN_EDIT_CHANCE))
        for word, loaded in zip(words, np.sqrt(sigmoid(logits) * softmax(logits)).tolist(), strict=True):
            word.loaded = chance * loaded

    def rate_terms(self, terms: Sequence[str]) -> list[TermRating | None]:
        """What the encoder alone makes of each term, in whatever language. None for one that it cannot read."""
        readable = [term for term in terms if any(map(self.preparer.readable.__getitem__, term.lower().split()))]
        ratings: dict[str, TermRating] = {}
        for batch in batched(readable, WINDOWS_AT_ONCE):
            encoded = self.encoder.encode([self.encoder.pieces.ids(term)[:MAX_PIECES] for term in batch])
            ratings.update(zip(batch, (TermRating(each.subjectivity, each.polarity) for each in encoded), strict=True))
        return list(map(ratings.get, terms))

    def scores_and_loaded(self, texts: Sequence[str]) -> Iterator[tuple[Score, dict[str, float]]]:
        """Each text's score, and how loaded each of its words is, from one encoding."""
        for text, (prepared, windows, encoded) in zip(texts, self._encoded(texts), strict=True):
            words = [token for token in tokens(text) if token.text[0].isalpha()]
            owners, loaded = _Owners(words), {}
            for each, places in zip(encoded, self._piece_places(prepared, windows), strict=True):
                logits = each.pieces[:, LOADED].tolist()
                for at, pieces in owners.pieces_by_word(places).items():
                    loaded[words[at].text] = 1 / (1 + math.exp(-fmean([logits[piece] for piece in pieces])))
            yield self._score(prepared, windows, encoded), loaded

    def score_targets(self, texts: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        """The mean of the tone that the encoder gives the target's pieces, and that of its clause read alone."""
        scores, clauses = [], self.score_many(map(clause_round, texts, targets))
        for (prepared, windows, encoded), target, clause in zip(self._encoded(texts), targets, clauses, strict=True):
            whole = self._score(prepared, windows, encoded)
            logits = [
                each.pieces[at, TONE]
                for each, places in zip(encoded, self._piece_places(prepared, windows), strict=True)
                for at, place in enumerate(places)
                if place.start < target.end and target.start < place.end
            ]
            if logits and all(window.own_polarity is None or window.own_share < 1 for window in windows):
                negative, _, positive = softmax(np.mean(logits, axis=0))
                polarity = fmean([positive - negative, clause.polarity or 0.0])
                whole = self._target_cut_offs.score(whole.subjectivity, polarity, whole.coverage)
            scores.append(whole)
        return scores

    @cached_property
    def _target_cut_offs(self) -> CutOffs:
        return CutOffs(*self.description["target_cut_offs"])


class _Owners:
    """Which word each piece belongs to."""

    def __init__(self, words: Sequence[Word | Token]) -> None:
        self.starts, self.ends = [word.start for word in words], [word.end for word in words]

    def pieces_by_word(self, places: Sequence[Extent]) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for piece, (start, end) in enumerate(places):
            at = bisect_right(self.ends, start)
            if at < len(self.starts) and self.starts[at] < end:
                found.setdefault(at, []).append(piece)
        return found


def _is_word(token: str) -> bool:
    return token not in SENTENCE_MARKS + CLAUSE_MARKS


def _left_out(ids: Sequence[int], pieces: Sequence[int]) -> list[int]:
    return [piece for at, piece in enumerate(ids) if at not in pieces]


def _adding_up(words: list[Word], score: Score) -> list[Word]:
    """A window of nothing but punctuation has no word to carry its part."""
    parts = fitted_to([word.part for word in words], score.polarity or 0.0)
    subjectivity_parts = fitted_to([word.subjectivity_part for word in words], score.subjectivity or 0.0)
    for word, part, subjectivity_part in zip(words, parts, subjectivity_parts, strict=True):
        word.part, word.subjectivity_part = part, subjectivity_part
        word.role = "word" if score.coverage else "unknown"
    return words


def _period(text: str) -> int:
    """How much of the text there is before it only repeats itself. Saying a thing twice does not change it."""
    spaced = f"{text} "
    return (spaced + spaced).find(spaced, 1) - 1 if text else 0
