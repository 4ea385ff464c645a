"""Score sentences with the encoder. One pass gives all that is known of a sentence and of its words."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from lexitone.scoring.context.coverage import Coverage
from lexitone.scoring.context.encoder import NETWORK, TONE, Encoder, softmax
from lexitone.scoring.context.migration import Format1Encoder
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.context.windows import Windows, encode_sentences
from lexitone.scoring.context.word_readings import explained, pieces_by_word
from lexitone.scoring.manifest import read_manifest, require_intact
from lexitone.scoring.scores import UNREAD, CutOffs, Score, Word
from lexitone.scoring.sentence_model import SentenceModel, StandIns
from lexitone.text.sentences import Extent


class ContextModel(SentenceModel):
    uses_every_core = has_chances = True

    def __init__(self, folder: Path, dictionary: SentenceModel) -> None:
        """The `dictionary` only says which spellings are words, for repair and for the coverage."""
        self.description, self.folder, self.language = read_manifest(folder), folder, dictionary.language
        require_intact(folder, self.description["files"])
        self.cut_offs = CutOffs(*self.description["cut_offs"])
        self.target_cut_offs = CutOffs(*self.description["target_cut_offs"])
        self.pieces, self.dictionary = Pieces(folder), dictionary
        self.encoder = (Format1Encoder if self.description["format"] == 1 else Encoder)(folder / NETWORK, self.pieces)
        self.features_version = self.description["files"][NETWORK]
        self.coverage = Coverage(self.pieces, dictionary.familiarity)

    def familiarity(self, word: str) -> int:
        return self.dictionary.familiarity(word)

    def function_words(self) -> Collection[str]:
        return self.dictionary.function_words()

    def _read(self, sentences: Sequence[str]) -> Iterator[tuple[Score, Windows]]:
        """A sentence with no word that the encoder can read has no windows."""
        coverages = list(map(self.coverage.of, sentences))
        shown = [sentence if coverage else "" for sentence, coverage in zip(sentences, coverages, strict=True)]
        for coverage, windows in zip(coverages, encode_sentences(shown, self.pieces, self.encoder), strict=True):
            if windows.ids:
                scores = windows.mean("subjectivity"), windows.mean("polarity"), coverage
                yield self.cut_offs.score(*scores).with_neutral(windows.mean("neutral")), windows
            else:
                yield UNREAD, windows

    def score(self, sentences: Sequence[str]) -> list[Score]:
        return [score for score, _ in self._read(sentences)]

    def scores_and_features(self, sentences: Sequence[str]) -> tuple[list[Score], np.ndarray]:
        scores, rows = [], np.zeros((len(sentences), len(self.pieces.centre)), np.float32)
        for row, (score, windows) in zip(rows, self._read(sentences), strict=True):
            scores.append(score)
            row[:] = windows.state() if windows.ids else 0
        return scores, rows

    def words(self, sentence: str) -> list[Word]:
        return next(self.scores_and_words([sentence]))[1]

    def scores_and_words(self, sentences: Sequence[str]) -> Iterator[tuple[Score, list[Word]]]:
        for sentence, (score, windows) in zip(sentences, self._read(sentences), strict=True):
            yield score, explained(sentence, windows, self.pieces)

    def towards(self, sentences: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        scores = []
        for (score, windows), target in zip(self._read(sentences), targets, strict=True):
            if inside := pieces_by_word([target], windows.piece_places(self.pieces)):
                negative, _, positive = softmax(windows.piece_logits()[inside[0], TONE].mean(axis=0)).tolist()
                score = self.target_cut_offs.score(score.subjectivity, positive - negative, score.coverage)
            scores.append(score)
        return scores

    def stand_ins(self) -> StandIns:
        return StandIns("X", "great", "terrible")  # "Bad" is a bath in several languages.
