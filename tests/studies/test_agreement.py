import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from lexitone.studies.agreement import agreement_rows, alpha, alpha_by_sums, cohen_kappa, observed_agreement

ANSWERS = st.sampled_from([0.0, 1.0, 2.0, 5.0, np.nan])


def test_interval_alpha():
    assert alpha(np.array([[1, 2, 3, 4], [1, 2, 3, 5]], float).T, "interval") == pytest.approx(0.937, abs=5e-4)


def test_many_real_values_need_little_memory():
    chance = np.random.default_rng(0)
    ratings = chance.normal(size=(3000, 1)) + chance.normal(size=(3000, 2)) / 2
    tracemalloc.start()
    value, (_, peak) = alpha(ratings, "interval"), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert value == pytest.approx(0.8, abs=0.02) and peak < 20e6


@given(st.lists(st.tuples(ANSWERS, ANSWERS, ANSWERS), min_size=2), st.sampled_from(["nominal", "ordinal", "interval"]))
def test_alpha_by_sums_equals_the_library(rows, level):
    assume(not np.isnan(expected := alpha(np.array(rows), level)))
    assert alpha_by_sums(np.array(rows), level) == pytest.approx(expected, abs=1e-9)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=2))
def test_kappa_and_observed_agreement_skip_missing_answers(rows):
    assume(len(np.unique(rows)) > 1)
    ratings = np.array([*rows, (1, np.nan)])
    assert cohen_kappa(ratings) == pytest.approx(cohen_kappa_score(*zip(*rows, strict=True)))
    assert observed_agreement(ratings) == pytest.approx(np.mean([a == b for a, b in rows]))


def test_undefined_agreement_is_a_message():
    assert "needs two raters" in agreement_rows(np.ones((5, 1)), "nominal", 0)[0]["note"]
    observed, *others = agreement_rows(np.ones((5, 2)), "nominal", 0)
    assert observed["value"] == 1
    assert [row["note"] for row in others] == ["not defined: every answer is the same"] * 2
