"""One score's mean or trend in some rows: as the model has it, or corrected with people's labels."""

import math

import numpy as np

from lexitone.analysis.intervals import Estimate, Range, Rows, corrected, estimate
from lexitone.analysis.row_labels import RowLabels

SHARED_LABELS = 10  # The weight that all groups share counts as much as this many of a group's own labels.


class Estimator:
    def __init__(self, scores: np.ndarray, units: np.ndarray, scale: Range) -> None:
        self.scores, self.units, self.scale = scores, units, scale

    def scored(self, rows: np.ndarray, times: np.ndarray | None = None) -> np.ndarray:
        return rows[~np.isnan(self.scores[rows] + (0 if times is None else times[rows]))]

    def values(self, rows: np.ndarray) -> np.ndarray:
        """What the estimate is a mean of."""
        return self.scores[self.scored(rows)]

    def _rows(self, rows: np.ndarray, times: np.ndarray | None, weights: np.ndarray | None = None) -> Rows | None:
        if not len(rows) or (times is not None and not np.ptp(times[rows])):
            return None
        weights = np.ones(len(rows)) if weights is None else weights[rows]
        return Rows(self.scores[rows], self.units[rows], weights, None if times is None else times[rows])

    def estimate(self, rows: np.ndarray, times: np.ndarray | None = None) -> Estimate | None:
        chosen = self._rows(self.scored(rows, times), times)
        return chosen and estimate(chosen, self.scale)


class Corrector(Estimator):
    def __init__(self, scores: np.ndarray, units: np.ndarray, given: RowLabels) -> None:
        super().__init__(scores, units, given.labels.scale)
        self.labels, self.weights = np.full(len(scores), np.nan), np.zeros(len(scores))
        self.labels[given.rows], self.weights[given.rows] = given.labels.values, given.weights
        rows = self.scored(given.rows)
        covariance, variance = self._moments(rows)
        self.shared = np.array([covariance, variance]) * SHARED_LABELS / max(len(rows), 1)

    def labelled(self, rows: np.ndarray) -> np.ndarray:
        return rows[~np.isnan(self.labels[rows])]

    def values(self, rows: np.ndarray) -> np.ndarray:
        return self.labels[self.labelled(self.scored(rows))]

    def _moments(self, rows: np.ndarray) -> tuple[float, float]:
        if len(rows) < 2:
            return 0.0, 0.0
        matrix = np.cov(self.scores[rows], self.labels[rows], aweights=self.weights[rows], ddof=0) * len(rows)
        return matrix[0, 1], matrix[0, 0]

    def both(self, rows: np.ndarray, times: np.ndarray | None = None) -> tuple[Estimate, Estimate] | None:
        """The corrected estimate, and that of the labels alone. The model gets the weight that varies least."""
        rows = self.scored(rows, times)
        chosen = self.labelled(rows)
        everyone, labelled = self._rows(rows, times), self._rows(chosen, times, self.weights)
        if not everyone or not labelled:
            return None
        covariance, variance = self.shared + self._moments(chosen)
        weight = max(covariance, 0) / variance if variance > 1e-12 else 0.0
        helped, alone = (corrected(everyone, labelled, self.labels[chosen], each, self.scale) for each in (weight, 0))
        is_better = helped.variance < alone.variance and not np.ptp(helped.interval()) > np.ptp(alone.interval())
        return helped if is_better else alone, alone

    def estimate(self, rows: np.ndarray, times: np.ndarray | None = None) -> Estimate | None:
        return found[0] if (found := self.both(rows, times)) else None

    def worth(self, rows: np.ndarray) -> float:
        """How many more labels would have given as narrow an interval without the model."""
        found, given = self.both(rows), len(self.values(rows))
        if not found or not found[0].variance:
            return 0.0
        return min(given * (found[1].variance / found[0].variance - 1), len(self.scored(rows)) - given)

    def imbalance(self, rows: np.ndarray) -> float:
        """By how many standard errors the labelled rows' mean score differs from that of all."""
        rows = self.scored(rows)
        chosen = self.labelled(rows)
        if not len(chosen) or not (spread := self.scores[rows].std()):
            return 0.0
        weights = self.weights[chosen] / self.weights[chosen].sum()
        return abs(weights @ self.scores[chosen] - self.scores[rows].mean()) / spread / math.sqrt(weights @ weights)
