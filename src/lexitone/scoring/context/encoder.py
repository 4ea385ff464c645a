"""Run the exported network."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from lexitone.io.cores import usable_cores
from lexitone.scoring.context.pieces import PieceVectors

NETWORK = "encoder.onnx"
BATCH_PIECES = 400  # For speed.
MAX_PIECES = 96  # In one window. A longer sentence is cut into several.
# The columns of both heads: for the whole window, and for each piece.
TONE, SUBJECTIVITY, LOADED, TARGET = slice(0, 3), 3, 3, 4
# After those, what each piece adds to the window's logits: to positive less negative, and to subjectivity.
LEAN_PART, OPINION_PART = 5, 6
TEXT_OUTPUTS, PIECE_OUTPUTS, PART_OUTPUTS = 4, 5, 2


class Encoded(NamedTuple):
    tones: np.ndarray  # The chances of negative, neutral and positive.
    subjectivity: float
    state: np.ndarray  # The mean of the pieces' last states.
    pieces: np.ndarray  # The logits for each piece.

    @property
    def polarity(self) -> float:
        return float(self.tones[2] - self.tones[0])

    @property
    def neutral(self) -> float:
        return float(self.tones[1])


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(np.asarray(logits, np.float64) / 2)


class Encoder:
    def __init__(self, network: Path, pieces: PieceVectors, batch_pieces: int = BATCH_PIECES) -> None:
        self.pieces, self.batch_pieces = pieces, batch_pieces
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Whole batches go to the cores, which wastes less.
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(str(network), options, ["CPUExecutionProvider"])

    def encode(self, windows: Sequence[Sequence[int]]) -> list[Encoded]:
        """Only windows of one length share a batch. With no padding and fixed scales, none can affect another."""
        by_length = defaultdict(list)
        for at, window in enumerate(windows):
            by_length[len(window)].append(at)
        batches = [
            rows[start : start + step]
            for length, rows in sorted(by_length.items(), reverse=True)
            for step in [max(self.batch_pieces // (length + 2), 1)]
            for start in range(0, len(rows), step)
        ]
        contents = ([windows[at] for at in batch] for batch in batches)
        if len(batches) == 1 or usable_cores() == 1:
            results = list(map(self._run, contents))
        else:
            pool = ThreadPoolExecutor(usable_cores())
            try:
                results = list(pool.map(self._run, contents))
            finally:
                pool.shutdown(cancel_futures=True)  # After Ctrl-C, nothing more is started.
        found = {
            at: each
            for batch, result in zip(batches, results, strict=True)
            for at, each in zip(batch, result, strict=True)
        }
        return [found[at] for at in range(len(windows))]

    def _run(self, windows: Sequence[Sequence[int]]) -> list[Encoded]:
        whole, states, pieces = self.session.run(None, {"vectors": self.pieces.vectors(self.pieces.framed(windows))})
        return list(
            map(Encoded, softmax(whole[:, TONE]), sigmoid(whole[:, SUBJECTIVITY]).tolist(), states, pieces[:, 1:-1])
        )
