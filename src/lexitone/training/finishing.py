"""From an exported network to a model's folder: its pieces, its cut-offs and its manifest."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexitone.scoring.context.encoder import NETWORK
from lexitone.scoring.context.pieces import PIECES, VECTORS
from lexitone.scoring.manifest import checksums, write_manifest
from lexitone.scoring.scores import CutOffs

# `python -m benchmarks.choices` finds these on development rows, which train nothing.
SHARPENING = 1.2  # Soft labels leave the model less sure of a tone than it may be.
CUT_OFFS, TARGET_CUT_OFFS = CutOffs(-0.35, 0.35), CutOffs(-0.15, 0.15)


def finish_model(folder: Path, packed: Path, description: Mapping[str, Any]) -> None:
    for name in (PIECES, VECTORS):
        shutil.copyfile(packed / name, folder / name)
    manifest = {"files": checksums(folder, (NETWORK, PIECES, VECTORS)), "cut_offs": CUT_OFFS}
    write_manifest(folder, "context", manifest | {"target_cut_offs": TARGET_CUT_OFFS, **description})
