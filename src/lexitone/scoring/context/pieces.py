"""The encoder's word pieces and their vectors. Training changes neither, so they have files of their own."""

import gzip
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from sentencepiece import SentencePieceProcessor

from lexitone.text.emoji import REPRESENTATIVE
from lexitone.text.sentences import Extent

PIECES, VECTORS = "pieces.model.gz", "vectors.npz"
WORD_START = "▁"
SHOUTED = regex.compile(r"\p{Lu}{3,}+")
EMOJI = str.maketrans(REPRESENTATIVE)


class Placed(NamedTuple):
    ids: list[int]
    places: list[Extent]


def _spelt(text: str) -> str:
    """Capitals would fall apart into single letters, and most emoji have no piece of their own. No character moves."""
    text = SHOUTED.sub(lambda found: found[0].replace("İ", "i").lower(), text)
    return text if text.isascii() else text.translate(EMOJI).encode(errors="replace").decode()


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

    def whole_words(self) -> Iterator[str]:
        """The pieces that start a word and hold only letters, the commonest first."""
        pieces = map(self.processor.id_to_piece, range(len(self.processor)))
        return (piece[1:] for piece in pieces if piece[0] == WORD_START and piece[1:].isalpha())

    def ids(self, text: str) -> list[int]:
        return list(self.processor.encode(_spelt(text)))

    def placed(self, text: str) -> Placed:
        """The same ids, and where each piece stands, less the space before it."""
        found = self.processor.encode(_spelt(text), return_type="offset_mapping")
        places = [Extent(start + (end > start + 1 and text[start] == " "), end) for start, end in found["offsets"]]
        return Placed(found["ids"], places)

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        vectors = self.codebook.take(self.codes[ids], axis=0).reshape(*ids.shape, -1)
        vectors *= self.scales[ids][..., None]
        vectors += self.centre
        return vectors
