"""From an exported network to a model's folder: its pieces, its cut-offs and its manifest."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexitone.learning.stats import best_cut_offs
from lexitone.resources.labelled_sets import Labelled
from lexitone.scoring.context.encoder import NETWORK
from lexitone.scoring.context.pieces import PIECES, VECTORS
from lexitone.scoring.loading import load_model
from lexitone.scoring.manifest import checksums, write_manifest
from lexitone.scoring.scores import CutOffs

DEFAULT_CUT_OFFS = CutOffs(-0.3, 0.3)
TARGET_CUT_OFFS = CutOffs(-0.3, 0.3)  # Chosen on the training rows of the restaurant reviews, which train nothing.


def finish_model(folder: Path, packed: Path, development: Sequence[Labelled], description: Mapping[str, Any]) -> None:
    for name in (PIECES, VECTORS):
        shutil.copyfile(packed / name, folder / name)
    manifest: dict[str, Any] = {"files": checksums(folder, (NETWORK, PIECES, VECTORS))}
    manifest |= {"cut_offs": DEFAULT_CUT_OFFS, "target_cut_offs": TARGET_CUT_OFFS, **description}
    write_manifest(folder, "context", manifest)
    polarities = [score.polarity or 0.0 for score in load_model(folder).score_many(row.text for row in development)]
    cut_offs = best_cut_offs(np.array(polarities), np.array([row.polarity for row in development]))
    write_manifest(folder, "context", manifest | {"cut_offs": cut_offs or DEFAULT_CUT_OFFS})
