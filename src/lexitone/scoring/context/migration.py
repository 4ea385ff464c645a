"""Open a network of format 1, which has no head for targets or for parts."""

from collections.abc import Sequence

import numpy as np

from lexitone.scoring.context.encoder import LOADED, Encoded, Encoder, softmax

LOADED_ODDS = 4.0  # Its head for loaded words was taught odds this many times too high.


class Format1Encoder(Encoder):
    def encode(self, windows: Sequence[Sequence[int]]) -> list[Encoded]:
        return list(map(_with_all_columns, super().encode(windows)))


def _with_all_columns(window: Encoded) -> Encoded:
    """No word is a target. The words share the scores by how loaded they are, and by their own tones."""
    tones, loaded = window.pieces[:, :LOADED], window.pieces[:, LOADED]
    shares = softmax(loaded)
    added = loaded - np.log(LOADED_ODDS), np.full(len(loaded), -np.inf), shares * (tones[:, 2] - tones[:, 0]), shares
    return window._replace(pieces=np.column_stack([tones, *added]))
