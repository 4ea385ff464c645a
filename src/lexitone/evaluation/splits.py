"""Which terms are for training, which for development and which for testing."""

import hashlib
from collections.abc import Collection, Mapping

HELD_OUT_SHARE = 0.15


def split_ratings(ratings: Mapping[str, float], seed: int) -> tuple[dict[str, float], dict[str, float]]:
    """Training and held-out words. Words that start alike stay together, so no inflection gives its base away."""
    held = {
        term: score
        for term, score in ratings.items()
        if hashlib.sha256(f"{seed} {term[:4]}".encode()).digest()[0] < 256 * HELD_OUT_SHARE
    }
    return without(ratings, held), held


def without(ratings: Mapping[str, float], terms: Collection[str]) -> dict[str, float]:
    return {term: score for term, score in ratings.items() if term not in terms}
