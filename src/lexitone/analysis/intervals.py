"""Every 95% interval that Lexitone prints for a user's data or a benchmark. docs/methods.md gives the reasons.

A unit is a row, or a cluster of rows that belong together. An estimate records how far each unit pulls it. The
interval is Student's, on the jackknife's variance, with two changes for scores that pile up at the ends of their scale:
it shifts with the skew, and it reaches at least as far as a few unseen units at the scale's end would take it.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

ALPHA = 0.05
MIN_UNITS = 3
TOO_FEW = f"no interval: fewer than {MIN_UNITS} independent units"
UNSEEN = 1.5  # With this, the reach is about that of an exact interval for units that all gave one answer.
UNSEEN_ERRORS = 1.55  # With this, the reach is about that of an exact interval for one error.
SHORT_SIDE = 0.15  # The most by which skew may shorten one side.
DRAWS, DRAWS_WHEN_LARGE, LARGE = 500, 200, 10_000  # Large samples are slow, and their intervals narrow.
Range = tuple[float, float]


class Estimate(NamedTuple):
    value: float
    units: np.ndarray  # Distinct, and in order.
    pulls: np.ndarray
    size: int  # How many units it rests on.
    freedom: float
    reach: Range  # How far down and up one unseen unit could take it.
    bounds: Range = (-math.inf, math.inf)

    @property
    def variance(self) -> float:
        return float(self.pulls @ self.pulls)

    def interval(self, alpha: float = ALPHA) -> Range:
        if self.size < MIN_UNITS:
            return math.nan, math.nan
        margin, normal = (
            special.stdtrit(self.freedom, 1 - alpha / 2) * math.sqrt(self.variance),
            special.ndtri(alpha / 2),
        )
        shift = (2 * normal**2 + 1) / 6 * float((self.pulls**3).sum()) / (self.variance or 1)
        down = max(margin - min(shift, SHORT_SIDE * margin), -math.log(alpha) * self.reach[0])
        up = max(margin - min(-shift, SHORT_SIDE * margin), -math.log(alpha) * self.reach[1])
        return max(self.value - down, self.bounds[0]), min(self.value + up, self.bounds[1])

    def p_value(self) -> float:
        """The least alpha at which the interval leaves out zero, down to a millionth."""
        if self.size < MIN_UNITS:
            return math.nan
        least, most = math.log(1e-6), 0.0
        for _ in range(16):
            low, high = self.interval(math.exp(middle := (least + most) / 2))
            least, most = (least, middle) if low * high > 0 else (middle, most)
        return math.exp(most)


class Rows(NamedTuple):
    values: np.ndarray
    units: np.ndarray
    weights: np.ndarray  # How many rows each stands for.
    times: np.ndarray | None = None  # With these, the estimate is the slope of a line and not a mean.


def _by_unit(units: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
    distinct, which = np.unique(units, return_inverse=True)
    return [distinct, *(np.bincount(which, column, len(distinct)) for column in columns)]


def estimate(rows: Rows, scale: Range) -> Estimate:
    """The weighted mean of values on that scale, or their least-squares slope."""
    weights = rows.weights / rows.weights.sum()
    mean = float(weights @ rows.values)
    value, factors, shares, leverage, residuals = mean, weights, weights, weights, rows.values - mean
    room, bounds, lost = (max(mean - scale[0], 0), max(scale[1] - mean, 0)), scale, 1
    if rows.times is not None:
        times = rows.times - weights @ rows.times
        spread = float(weights @ times**2)
        factors, shares = weights * times / spread, weights * times**2 / spread
        value, leverage = float(factors @ rows.values), weights + shares
        residuals, lost = residuals - value * times, 2
        room, bounds = ((scale[1] - scale[0]) / 4 / math.sqrt(spread),) * 2, (-math.inf, math.inf)
    units, pulls, shares, leverage = _by_unit(rows.units, factors * residuals, shares, leverage)
    pulls *= math.sqrt((len(units) - 1) / len(units)) / np.maximum(1 - leverage, 0.05)
    effective = 1 / float(shares @ shares)
    freedom = max(min(effective - 1, len(units) - lost), 1)
    reach = room[0] / (effective + UNSEEN), room[1] / (effective + UNSEEN)
    return Estimate(value, units, pulls, len(units), freedom, reach, bounds)


def mean_of(values: np.ndarray, units: np.ndarray, scale: Range) -> Estimate:
    return estimate(Rows(values, units, np.ones(len(values))), scale)


def _sum(first: Estimate, second: Estimate, factor: float) -> tuple[float, np.ndarray, np.ndarray]:
    """A unit that is in both pulls once, so clusters that span groups and rows with labels are allowed for."""
    pulls = np.concatenate([first.pulls, factor * second.pulls])
    units, pulls = _by_unit(np.concatenate([first.units, second.units]), pulls)
    return first.value + factor * second.value, units, pulls


def difference(first: Estimate, second: Estimate) -> Estimate:
    """With Welch's degrees of freedom."""
    value, units, pulls = _sum(first, second, -1)
    noise = first.variance**2 / first.freedom + second.variance**2 / second.freedom
    freedom = (first.variance + second.variance) ** 2 / noise if noise else min(first.freedom, second.freedom)
    reach = max(first.reach[0], second.reach[1]), max(first.reach[1], second.reach[0])
    bounds = first.bounds[0] - second.bounds[1], first.bounds[1] - second.bounds[0]
    return Estimate(
        value, units, pulls, min(first.size, second.size), min(freedom, max(len(units) - 1, 1)), reach, bounds
    )


def corrected(scores: Rows, labelled: Rows, labels: np.ndarray, weight: float, scale: Range) -> Estimate:
    """PPI++ (Angelopoulos and others 2023): the model's figure for all rows, and its error in the labelled ones.

    `weight` turns a score into the labels' units. At 0 this is the labels' own figure.
    """
    own = estimate(labelled._replace(values=labels), scale)
    errors = estimate(labelled._replace(values=labels - weight * labelled.values), scale)
    value, units, pulls = _sum(errors, estimate(scores, scale), weight)
    value, reach = min(max(value, own.bounds[0]), own.bounds[1]), own.reach
    if weight and labelled.times is None:  # The sample may have missed every row in which the model is quite wrong.
        expected = np.clip(value + weight * (scores.values - scores.values.mean()), *scale)
        rooms = [float(room @ room / (room.sum() or 1)) for room in (expected - scale[0], scale[1] - expected)]
        down, up = (UNSEEN_ERRORS * room / (own.freedom + 1 + UNSEEN) for room in rooms)
        reach = max(reach[0], down), max(reach[1], up)
    return own._replace(value=value, units=units, pulls=pulls, reach=reach)


def holm(p_values: Sequence[float]) -> np.ndarray:
    """Each p-value, raised to allow for all the others."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: np.isfinite(values).sum()]
    values[order] = np.minimum(np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)), 1)
    return values


def bootstrap(statistic: Callable[[np.ndarray], float], size: int, seed: int, scale: Range, least: int = 0) -> Range:
    """For any other statistic of row numbers, on its `scale`. `least` is the size of the rarest class, if that matters.

    It takes in the percentiles of the draws, and Student's interval on their spread.
    """
    count = least or size
    if count < MIN_UNITS:
        return math.nan, math.nan
    generator, value = np.random.default_rng(seed), statistic(np.arange(size))
    draws = [statistic(generator.integers(size, size=size)) for _ in range(DRAWS if size < LARGE else DRAWS_WHEN_LARGE)]
    if math.isnan(value) or np.isnan(draws).all():
        return math.nan, math.nan
    low, high = np.nanpercentile(draws, [50 * ALPHA, 100 - 50 * ALPHA])
    margin, reach = special.stdtrit(count - 1, 1 - ALPHA / 2) * np.nanstd(draws), -math.log(ALPHA) / (count + UNSEEN)
    low = min(low, value - margin, value - reach * (value - scale[0]))
    high = max(high, value + margin, value + reach * (scale[1] - value))
    return float(max(low, scale[0])), float(min(high, scale[1]))
