import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.analysis.intervals import bootstrap
from lexitone.evaluation.resampled_tau import tau_interval
from lexitone.learning.stats import auc, tau

SMALL = st.lists(st.integers(0, 4), min_size=1, max_size=12)


@given(SMALL, SMALL)
def test_auc_is_the_share_of_pairs_won(higher, lower):
    assert auc(higher, lower) == pytest.approx(np.mean([(a > b) + (a == b) / 2 for a in higher for b in lower]))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), min_size=2, max_size=20), st.randoms())
def test_row_order_cannot_change_tau(pairs, chance):
    shuffled = chance.sample(pairs, len(pairs))
    assert tau(*zip(*sorted(pairs), strict=True)) == pytest.approx(tau(*zip(*shuffled, strict=True)), nan_ok=True)


def test_ties_are_not_broken_by_the_gold_order():
    assert tau([1, 2, 3, 4], [0, 0, 0, 1]) == pytest.approx(3 / math.sqrt(18))


def test_the_bootstrap_of_a_mean_is_its_normal_interval():
    values = np.random.default_rng(0).normal(size=400)
    margin = 1.96 * values.std() / 20
    interval = bootstrap(lambda rows: values[rows].mean(), 400, 1, (-1, 1))
    assert interval == pytest.approx((values.mean() - margin, values.mean() + margin), abs=0.02)


@pytest.mark.parametrize(("size", "levels"), [(0, 1), (1, 2), (3, 2), (40, 3), (150, 1000)])
def test_the_quick_interval_for_tau_is_the_plain_bootstrap(size, levels):
    first, noise = np.random.default_rng(size).integers(levels, size=(2, size)) / 7
    second = first + noise
    plain = bootstrap(lambda rows: tau(first[rows], second[rows]), size, 1, (-1, 1))
    assert tau_interval(first, second, 1) == pytest.approx(plain, nan_ok=True)
