"""A trained teacher's scores, for the benchmarks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from lexitone.analysis.word_list_tools import Predictions
from lexitone.io.processes import batched
from lexitone.scoring.context.encoder import SUBJECTIVITY, TONE, sigmoid, softmax
from lexitone.text.sentences import Extent
from lexitone.training.hardware import device
from lexitone.training.loop import forward
from lexitone.training.network import Network
from lexitone.training.teacher_pieces import TeacherPieces

BATCH_PIECES = 1500


class Judged(NamedTuple):
    whole: np.ndarray  # The logits for the text, and for each of its pieces.
    pieces: np.ndarray
    places: list[Extent]

    def tone_towards(self, start: int, end: int) -> int:
        """-1, 0 or 1. A target past the last piece gets the text's tone."""
        rows = [at for at, place in enumerate(self.places) if place.start < end and start < place.end]
        return int((self.pieces[rows].mean(axis=0) if rows else self.whole)[TONE].argmax()) - 1


@torch.inference_mode()
def judge(network: Network, pieces: TeacherPieces, texts: Sequence[str]) -> dict[str, Judged]:
    network.to(device())
    by_length, found = defaultdict(list), {}
    for text in texts:
        placed = pieces.placed(text)
        by_length[len(placed.ids)].append((text, placed))
    for length, rows in by_length.items():
        for batch in batched(rows, BATCH_PIECES // (length + 2)):
            output = forward(network, pieces, [placed.ids for _, placed in batch])
            for (text, placed), whole, each in zip(batch, output.whole.cpu(), output.pieces.cpu(), strict=True):
                found[text] = Judged(whole.numpy(), each[1:-1].numpy(), placed.places)
    return found


def as_predictions(judged: Sequence[Judged]) -> Predictions:
    logits = np.array([each.whole for each in judged])
    chances = softmax(logits[:, TONE])
    return Predictions(chances[:, 2] - chances[:, 0], chances.argmax(axis=1) - 1, sigmoid(logits[:, SUBJECTIVITY]))
