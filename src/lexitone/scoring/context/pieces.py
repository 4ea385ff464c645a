"""The encoder's word pieces and their vectors. Training changes neither, so they have files of their own."""

import gzip
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from sentencepiece import SentencePieceProcessor

from lexitone.text.emoji import REPRESENTATIVE
from lexitone.text.sentences import Extent

PIECES, VECTORS = "pieces.model.gz", "vectors.npz"
WORD_START = "▁"
CHUNK, SHOUTED = re.compile(r"\S+"), regex.compile(r"\p{Lu}{3,}+")
EMOJI = str.maketrans(REPRESENTATIVE)


class Placed(NamedTuple):
    ids: list[int]
    places: list[Extent]


class PieceVectors(ABC):
    start: int
    end: int

    def framed(self, rows: Sequence[Sequence[int]]) -> np.ndarray:
        """Rows of equal length, between the marks of a text's start and end."""
        return np.array([[self.start, *row, self.end] for row in rows])

    @abstractmethod
    def placed(self, text: str) -> Placed: ...

    @abstractmethod
    def vectors(self, ids: np.ndarray) -> np.ndarray: ...


class Pieces(PieceVectors):
    def __init__(self, folder: Path) -> None:
        self.processor = SentencePieceProcessor(model_proto=gzip.decompress((folder / PIECES).read_bytes()))
        self.start, self.end, self.unknown = self.processor.bos_id(), self.processor.eos_id(), self.processor.unk_id()
        with np.load(folder / VECTORS) as stored:
            # Each code stands for three numbers of a vector: a row of the codebook.
            self.codes, self.codebook = stored["codes"], stored["codebook"]
            self.scales, self.centre = stored["scales"].astype(np.float32), stored["centre"]

    def ids(self, text: str) -> list[int]:
        """Capitals would fall apart into single letters, and most emoji have no piece of their own."""
        text = SHOUTED.sub(lambda found: found[0].replace("İ", "i").lower(), text)
        return list(self.processor.encode((text if text.isascii() else text.translate(EMOJI)).encode(errors="replace")))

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

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        vectors = self.codebook.take(self.codes[ids], axis=0).reshape(*ids.shape, -1)
        vectors *= self.scales[ids][..., None]
        vectors += self.centre
        return vectors
