"""Score sentences with the encoder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lexitone.scoring.context.encoder import LOADED, NETWORK, TONE, Encoder, sigmoid, softmax
from lexitone.scoring.context.explaining import explained, pieces_by_word
from lexitone.scoring.context.windows import Windows, encode_sentences
from lexitone.scoring.manifest import read_manifest, require_intact
from lexitone.scoring.scores import UNREAD, CutOffs, Score, Word
from lexitone.scoring.sentence_model import SentenceModel, StandIns
from lexitone.text.language import Language
from lexitone.text.sentences import Extent


class ContextModel(SentenceModel):
    uses_every_core = True

    def __init__(self, folder: Path) -> None:
        self.description, self.folder, self.language = read_manifest(folder), folder, Language()
        require_intact(folder, self.description["files"])
        self.cut_offs = CutOffs(*self.description["cut_offs"])
        self.target_cut_offs = CutOffs(*self.description["target_cut_offs"])
        self.encoder, self.features_version = Encoder(folder), self.description["files"][NETWORK]

    def _score(self, windows: Windows) -> Score:
        return self.cut_offs.score(windows.mean("subjectivity"), windows.mean("polarity"), 1) if windows.ids else UNREAD

    def score(self, sentences: Sequence[str]) -> list[Score]:
        return list(map(self._score, encode_sentences(sentences, self.encoder)))

    def scores_and_features(self, sentences: Sequence[str]) -> tuple[list[Score], np.ndarray]:
        scores, rows = [], np.zeros((len(sentences), len(self.encoder.pieces.centre)), np.float32)
        for row, windows in zip(rows, encode_sentences(sentences, self.encoder), strict=True):
            scores.append(self._score(windows))
            row[:] = windows.state() if windows.ids else 0
        return scores, rows

    def words(self, sentence: str) -> list[Word]:
        return explained(sentence, next(encode_sentences([sentence], self.encoder)), self.encoder)

    def towards(self, sentences: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        scores = []
        for windows, target in zip(encode_sentences(sentences, self.encoder), targets, strict=True):
            score = self._score(windows)
            if pieces := pieces_by_word([target], windows.piece_places(self.encoder)):
                negative, _, positive = softmax(windows.piece_logits()[pieces[0], TONE].mean(axis=0)).tolist()
                score = self.target_cut_offs.score(score.subjectivity, positive - negative, score.coverage)
            scores.append(score)
        return scores

    def loaded(
        self, sentences: Sequence[str], words: Sequence[Sequence[Extent]]
    ) -> Iterator[tuple[Score, dict[int, float]]]:
        """Each sentence's score, and how loaded the words at the given places are, from one encoding."""
        for windows, places in zip(encode_sentences(sentences, self.encoder), words, strict=True):
            pieces_of = pieces_by_word(places, windows.piece_places(self.encoder))
            logits = windows.piece_logits()[:, LOADED] if pieces_of else np.zeros(0)
            yield self._score(windows), {at: float(sigmoid(logits[each].mean())) for at, each in pieces_of.items()}

    def stand_ins(self) -> StandIns:
        return StandIns("X", "great", "terrible")  # "Bad" is a bath in several languages.
