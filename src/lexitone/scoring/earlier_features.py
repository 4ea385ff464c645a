"""Carry a layer that was fitted on an earlier shipped encoder over to this one, through a stored linear map."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexitone.scoring.manifest import SHIPPED

MAPS = SHIPPED / "earlier-features"
DRIFTS = ("subjectivity", "polarity")


class FeatureMap(NamedTuple):
    """From the new features to the old ones, and then to how far each of the old `DRIFTS` lay above the new."""

    matrix: np.ndarray
    offsets: np.ndarray

    def carried(self, weights: np.ndarray, base_weight: float, score: str) -> tuple[np.ndarray, float]:
        """The weights for the new features, and what the bias gains."""
        old = np.concatenate([weights, [base_weight * (name == score) for name in DRIFTS]])
        return self.matrix @ old, float(self.offsets @ old)


def map_path(old: str, new: str) -> Path:
    """Each is the checksum of a network."""
    return MAPS / f"{old[:12]}-{new[:12]}.npz"


def stored_map(old: str, new: str) -> FeatureMap | None:
    if not (old.isalnum() and map_path(old, new).is_file()):
        return None
    with np.load(map_path(old, new)) as stored:
        return FeatureMap(**stored)
