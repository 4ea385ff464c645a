"""What a trained teacher makes of sentences and of their words."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexitone.analysis.word_list_tools import Predictions
from lexitone.io.files import PathLike, replacing
from lexitone.scoring.context.encoder import LOADED, PIECE_OUTPUTS, TONE, Encoder
from lexitone.scoring.context.pieces import PieceVectors

BATCH_PIECES = 1000


class Judged(NamedTuple):
    tones: np.ndarray
    subjectivity: float
    pieces: np.ndarray  # The logits for each piece.
    places: np.ndarray  # The start and the end of each.

    def tone_towards(self, start: int, end: int) -> int:
        """-1, 0 or 1. A target past the last piece gets the text's tone."""
        inside = (self.places[:, 0] < end) & (start < self.places[:, 1])
        return int((self.pieces[inside, TONE].mean(axis=0) if inside.any() else self.tones).argmax()) - 1

    def most_loaded(self) -> tuple[int, int]:
        start, end = self.places[self.pieces[:, LOADED].argmax()]
        return start, end


def judge(network: Path, pieces: PieceVectors, texts: Sequence[str]) -> list[Judged]:
    placed = list(map(pieces.placed, texts))
    encoded = Encoder(network, pieces, BATCH_PIECES).encode([each.ids for each in placed])
    return [
        Judged(each.tones, each.subjectivity, each.pieces, np.array(places, np.int32).reshape(-1, 2))
        for each, (_, places) in zip(encoded, placed, strict=True)
    ]


def as_predictions(judged: Sequence[Judged]) -> Predictions:
    chances = np.array([each.tones for each in judged])
    subjectivity = np.array([each.subjectivity for each in judged])
    return Predictions(chances[:, 2] - chances[:, 0], chances.argmax(axis=1) - 1, subjectivity, chances[:, 1])


def write_judged(judged: Sequence[Judged], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(
            file,
            tones=[each.tones for each in judged],
            subjectivity=[each.subjectivity for each in judged],
            pieces=np.vstack([np.empty((0, PIECE_OUTPUTS)), *(each.pieces for each in judged)], dtype=np.float16),
            places=np.vstack([np.empty((0, 2), np.int32), *(each.places for each in judged)]),
            ends=np.cumsum([len(each.pieces) for each in judged], dtype=int),
        )


def read_judged(path: PathLike) -> Iterator[Judged]:
    with np.load(path) as stored:
        by_text = (np.split(stored[name], stored["ends"]) for name in ("pieces", "places"))
        return map(Judged, stored["tones"], stored["subjectivity"].tolist(), *by_text)
