"""A bootstrap interval for Kendall's tau-b. The rows are sorted once, and each draw only gives them new counts."""

import math

import numpy as np

from lexitone.analysis.intervals import bootstrap
from lexitone.kernels.marking import compiled, kernel


def tau_interval(first: np.ndarray, second: np.ndarray, seed: int) -> tuple[float, float]:
    order = np.argsort(first, kind="stable")
    x, y = (np.unique(values[order], return_inverse=True)[1] for values in (first, second))

    def tau(rows: np.ndarray) -> float:
        counts = np.bincount(rows, minlength=len(order))[order]
        untied = [(len(rows) ** 2 - np.square(np.bincount(ranks, counts)).sum()) / 2 for ranks in (x, y)]
        lead = compiled(_concordant_lead)(x, y, counts, np.zeros(len(order) + 1, np.int64))
        return lead / math.sqrt(untied[0] * untied[1]) if all(untied) else math.nan

    return bootstrap(tau, len(order), seed, (-1, 1))


@kernel
def _concordant_lead(x: np.ndarray, y: np.ndarray, counts: np.ndarray, tree: np.ndarray) -> int:
    """Concordant pairs less discordant ones. `x` is in order, and `tree` is an empty Fenwick tree over `y`."""
    lead = seen = added = 0
    for row in range(len(x)):
        while x[added] < x[row]:  # Rows that tie in x make no pair.
            node = y[added] + 1
            while node < len(tree):
                tree[node] += counts[added]
                node += node & -node
            seen, added = seen + counts[added], added + 1
        if counts[row]:
            lower, higher = _count_below(tree, y[row]), seen - _count_below(tree, y[row] + 1)
            lead += counts[row] * (lower - higher)
    return lead


@kernel
def _count_below(tree: np.ndarray, rank: int) -> int:
    count = 0
    while rank:
        count += tree[rank]
        rank -= rank & -rank
    return count
