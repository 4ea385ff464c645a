"""A sentence as the encoder gets it: in one window of pieces or, if it is very long, in several."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lexitone.io.processes import batched
from lexitone.scoring.context.encoder import MAX_PIECES, Encoded, Encoder
from lexitone.scoring.context.pieces import Pieces
from lexitone.text.sentences import Extent

WINDOWS_AT_ONCE = 4000  # For speed.


class Windows(NamedTuple):
    text: str
    ids: list[list[int]]
    encoded: list[Encoded]

    def mean(self, name: str) -> float:
        return fmean([getattr(each, name) for each in self.encoded], list(map(len, self.ids)))

    def state(self) -> np.ndarray:
        return np.average([each.state for each in self.encoded], axis=0, weights=list(map(len, self.ids)))

    def piece_logits(self) -> np.ndarray:
        return np.concatenate([each.pieces for each in self.encoded])

    def piece_places(self, pieces: Pieces) -> list[Extent]:
        return pieces.placed(self.text).places[: sum(map(len, self.ids))]


def encode_sentences(sentences: Sequence[str], pieces: Pieces, encoder: Encoder) -> Iterator[Windows]:
    texts = list(map(_once, sentences))
    windows = [_cut(pieces.ids(text)) for text in texts]
    encoded = chain.from_iterable(map(encoder.encode, batched(chain(*windows), WINDOWS_AT_ONCE)))
    return (Windows(text, ids, [next(encoded) for _ in ids]) for text, ids in zip(texts, windows, strict=True))


def _cut(ids: list[int]) -> list[list[int]]:
    return list(batched(ids, math.ceil(len(ids) / math.ceil(len(ids) / MAX_PIECES)))) if ids else []


def _once(sentence: str) -> str:
    """As much of it as there is before it only repeats itself. Saying a thing twice does not change it."""
    spaced = f"{sentence} "
    return sentence[: (spaced + spaced).find(spaced, 1) - 1]
