"""From a checkpoint to a model's folder: the export, the cut-offs and the manifest."""

import random
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from lexitone.learning.stats import best_cut_offs
from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.encoder import NETWORK
from lexitone.scoring.context.pieces import PIECES, VECTORS, Pieces
from lexitone.scoring.loading import load_model
from lexitone.scoring.manifest import MANIFEST, checksums, write_manifest
from lexitone.scoring.scores import CutOffs
from lexitone.scoring.word.storage import WORDS
from lexitone.training.curriculum import Example
from lexitone.training.export import export_network
from lexitone.training.network import Network

WORD_MODEL = "words"
CALIBRATION_TEXTS = 600
DEFAULT_CUT_OFFS = CutOffs(-0.3, 0.3)
TARGET_CUT_OFFS = CutOffs(-0.2, 0.1)  # Chosen on the training rows of the restaurant reviews, which train nothing.


def finish_model(
    folder: Path,
    network: Network,
    parts: Sequence[Path],
    examples: Sequence[Example],
    development: Sequence[Labelled],
    description: Mapping[str, Any],
) -> None:
    """`parts` are the folders of the packed pieces and of the word model."""
    packed, word_model = parts
    (folder / WORD_MODEL).mkdir(parents=True, exist_ok=True)
    for name in (PIECES, VECTORS):
        shutil.copyfile(packed / name, folder / name)
    for name in (MANIFEST, WORDS):
        shutil.copyfile(word_model / name, folder / WORD_MODEL / name)
    pieces = Pieces(packed)
    sample = random.Random(0).sample(examples, min(len(examples), CALIBRATION_TEXTS))
    batches = (torch.from_numpy(pieces.vectors(pieces.framed([each["ids"]]))) for each in sample)
    export_network(network.eval(), batches, folder / NETWORK)

    manifest: dict[str, Any] = {"files": checksums(folder, (NETWORK, PIECES, VECTORS)), "word_model": WORD_MODEL}
    manifest |= {"cut_offs": DEFAULT_CUT_OFFS, "target_cut_offs": TARGET_CUT_OFFS, **description}
    write_manifest(folder, "context", manifest)
    polarities = [score.polarity or 0.0 for score in load_model(folder).score_many(row.text for row in development)]
    cut_offs = best_cut_offs(np.array(polarities), np.array([row.polarity for row in development]))
    write_manifest(folder, "context", manifest | {"cut_offs": cut_offs or DEFAULT_CUT_OFFS})
