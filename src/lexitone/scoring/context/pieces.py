"""The encoder's word pieces and their vectors. Training changes neither, so they have files of their own."""

import gzip
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sentencepiece import SentencePieceProcessor

from lexitone.text.sentences import Extent

PIECES, VECTORS = "pieces.model.gz", "vectors.npz"
WORD_START = "▁"
CHUNK = re.compile(r"\S+")


class Placed(NamedTuple):
    ids: list[int]
    places: list[Extent]


class Pieces:
    def __init__(self, folder: Path) -> None:
        self.processor = SentencePieceProcessor(model_proto=gzip.decompress((folder / PIECES).read_bytes()))
        self.start, self.end, self.unknown = self.processor.bos_id(), self.processor.eos_id(), self.processor.unk_id()
        with np.load(folder / VECTORS) as stored:
            # Each code stands for three numbers of a vector: a row of the codebook.
            self.codes, self.codebook = stored["codes"], stored["codebook"]
            self.scales, self.centre = stored["scales"].astype(np.float32), stored["centre"]

    def ids(self, text: str) -> list[int]:
        return list(self.processor.encode(text.encode(errors="replace")))

    def placed(self, text: str) -> Placed:
        """The same ids, and where each piece stands."""
        ids, places = [], []
        for chunk in CHUNK.finditer(text):
            at = chunk.start()
            for piece in self.ids(chunk[0]):
                size = 1 if piece == self.unknown else len(self.processor.id_to_piece(piece).lstrip(WORD_START))
                ids.append(piece)
                places.append(Extent(min(at, chunk.end() - 1), min(at + max(size, 1), chunk.end())))
                at += size
        return Placed(ids, places)

    def framed(self, rows: Sequence[Sequence[int]]) -> np.ndarray:
        """Rows of equal length, between the marks of a text's start and end."""
        return np.array([[self.start, *row, self.end] for row in rows])

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        vectors = self.codebook.take(self.codes[ids], axis=0).reshape(*ids.shape, -1)
        vectors *= self.scales[ids][..., None]
        vectors += self.centre
        return vectors
