"""Seeded simulations: every interval holds at least 92% of the time."""

import numpy as np
import pytest
from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

import lexitone
from benchmarks.coverage import news, simulate, tweets
from lexitone.analysis.estimators import Corrector
from lexitone.analysis.evaluation import measure_rows, measures_of
from lexitone.analysis.intervals import Rows, difference, estimate, holm, mean_of
from lexitone.analysis.labels import Labels
from lexitone.analysis.row_labels import RowLabels
from lexitone.analysis.word_list_tools import Predictions
from lexitone.studies.agreement import agreement_rows, alpha

UNIT, DRAWS = (0, 1), 1000
POOL = np.random.default_rng(0).random((2, 20_000))
SHAPES = {
    "bell": np.random.default_rng(1).beta(5, 5, 20_000),
    "mostly fact": np.where(POOL[0] < 0.15, 0.6 + 0.37 * POOL[1], 0.02 + 0.08 * POOL[1]),
    "two piles": np.where(POOL[0] < 0.5, 0.9, 0.02) + 0.08 * POOL[1],
    "yes or no": (POOL[0] < 0.2) * 1.0,
}


def share_held(estimates, truth):
    return np.mean([low <= truth <= high for low, high in (each.interval() for each in estimates)])


@pytest.mark.parametrize("size", [3, 4, 10, 50])
@pytest.mark.parametrize("shape", SHAPES)
def test_means_differences_and_slopes(shape, size):
    chance, pool, units = np.random.default_rng(size), SHAPES[shape], np.arange(size)
    means = [mean_of(chance.choice(pool, size), units, UNIT) for _ in range(DRAWS)]
    others = [mean_of(chance.choice(SHAPES["two piles"], 3 * size), size + np.arange(3 * size), UNIT) for _ in means]
    slopes = [estimate(Rows(chance.choice(pool, size), units, np.ones(size), chance.random(size)), UNIT) for _ in means]
    assert share_held(means, pool.mean()) >= 0.92 and share_held(slopes, 0) >= 0.92
    assert share_held(map(difference, means, others), pool.mean() - SHAPES["two piles"].mean()) >= 0.92


def test_with_many_units_it_is_students_interval_and_with_two_there_is_none():
    values = SHAPES["bell"][:400]
    assert np.diff(mean_of(values, np.arange(400), UNIT).interval())[0] == pytest.approx(
        2 * 1.966 * values.std(ddof=1) / 20, 1e-3
    )
    assert np.isnan(mean_of(values, np.arange(400) % 2, UNIT).interval()).all()


@pytest.mark.parametrize("clusters", [3, 15, 60])
def test_clusters_of_unequal_size(clusters):
    chance, held = np.random.default_rng(0), {True: [], False: []}
    for _ in range(DRAWS):
        units = np.repeat(np.arange(clusters), np.ceil(chance.lognormal(2, 1, clusters)).astype(int))
        values = chance.beta(2, 4, clusters)[units] + chance.normal(0, 0.03, len(units))
        for is_clustered, estimates in held.items():
            estimates.append(mean_of(values, units if is_clustered else np.arange(len(units)), UNIT))
    assert share_held(held[True], 1 / 3) >= 0.92 and share_held(held[False], 1 / 3) < 0.8


def test_a_cluster_in_both_groups_cancels_out():
    chance, units = np.random.default_rng(0), np.arange(200)
    own = chance.random(200) * 0.9
    low, high = difference(
        *(mean_of(own + shift + chance.normal(0, 0.01, 200), units, UNIT) for shift in (0.03, 0))
    ).interval()
    assert 0 < low < 0.03 < high < 0.06


def test_holm():
    assert holm([0.01, np.nan, 0.04, 0.03]).tolist() == pytest.approx([0.03, np.nan, 0.06, 0.06], nan_ok=True)


def corrector(scores, truth, chosen, weights=None, units=None):
    labels = Labels(truth[chosen], "subjectivity", False, UNIT)
    given = RowLabels(chosen, labels, np.ones(len(chosen)) if weights is None else weights, "")
    return Corrector(scores, np.arange(len(scores)) if units is None else units, given)


def population(chance, size, skill=0.5):
    truth = (chance.random(size) < 0.4) * 1.0
    return np.clip(0.3 + skill * truth + chance.normal(0, 0.2, size), 0, 1), truth


def test_the_correction_is_ppi_pythons():
    scores, truth = population(np.random.default_rng(0), 5000, skill=0.7)
    scores = scores * 1.5  # So that the best weight is below 1, where the library cuts it off.
    ours, arrays = (
        corrector(scores, truth, np.arange(300)).estimate(np.arange(5000)),
        (truth[:300], scores[:300], scores[300:]),
    )
    # The library tunes its weight by the variance of all the scores, and we by that of the labelled ones.
    assert ours.interval() == pytest.approx(np.ravel(ppi_mean_ci(*arrays, alpha=0.05)), abs=0.005)
    weight = np.polyfit(scores[:300], truth[:300], 1)[0] / (1 + 300 / 4700)
    assert ours.value == pytest.approx(ppi_mean_pointestimate(*arrays, lam=weight)[0], abs=1e-9)
    assert ours.interval() == pytest.approx(np.ravel(ppi_mean_ci(*arrays, alpha=0.05, lam=weight)), abs=0.001)


@pytest.mark.parametrize("skill", [0.5, 0, -0.3])
@pytest.mark.parametrize("labels", [5, 20, 100])
def test_corrected_means_and_trends_hold_and_are_never_worse(labels, skill):
    chance, means, slopes, rows = np.random.default_rng(0), [], [], np.arange(600)
    for _ in range(600):
        made = corrector(*population(chance, 600, skill), np.arange(labels))
        helped, alone = made.both(rows)
        assert helped.variance <= alone.variance
        means.append(helped)
        slopes.append(made.estimate(rows, chance.random(600)))
    assert share_held(means, 0.4) >= 0.92 and share_held(slopes, 0) >= 0.92


def test_the_correction_respects_strata_and_clusters():
    chance, found, units = np.random.default_rng(0), {True: [], False: []}, np.arange(2000) // 20
    for _ in range(400):
        rates = np.where(np.arange(100) < 10, 0.8, chance.beta(1, 3, 100))
        truth = (chance.random(2000) < rates[units]) * 1.0
        chosen = np.concatenate([chance.choice(200, 100, False), 200 + chance.choice(1800, 100, False)])
        for is_weighted, estimates in found.items():
            weights = np.repeat([1, 9 if is_weighted else 1], 100).astype(float)
            estimates.append(
                corrector(0.2 * truth + 0.5 * chance.random(2000), truth, chosen, weights, units).estimate(
                    np.arange(2000)
                )
            )
    assert share_held(found[True], 0.305) >= 0.92 > 0.5 > share_held(found[False], 0.305)


@pytest.mark.parametrize(("rows", "score", "cluster"), [(tweets, "polarity", None), (news, "subjectivity", "article")])
def test_corrected_intervals_hold_on_real_data(shared, rows, score, cluster):
    found = simulate(rows(shared / "sentences/benchmarks"), score, lexitone.load(fast=True), cluster, 1000)
    assert 0.93 <= found.held <= 0.97 and found.worth > 0


@pytest.mark.parametrize("classes", [2, 3])
def test_evaluation_on_twenty_texts(classes, monkeypatch):
    monkeypatch.setattr("lexitone.analysis.intervals.DRAWS", 100)
    chance = np.random.default_rng(0)

    def draw(size):
        truth = chance.integers(classes, size=size) * 2 / (classes - 1) - 1
        values = 0.5 * truth + chance.normal(0, 0.4, size)
        tones = np.sign(values) * (np.abs(values) > 0.25 * (classes - 2))
        return Predictions(values, tones), Labels(truth, "polarity", False, (-1, 1))

    found, labels = draw(50_000)
    truth = {name: measure(np.arange(50_000)) for name, measure in measures_of(labels, *found[:2]).items()}
    rows = [row for _ in range(100) for row in measure_rows("", *draw(20), 0) if not np.isnan(row[3])]
    for name, value in truth.items():
        assert np.mean([low <= value <= high for _, each, _, low, high in rows if each == name]) >= 0.92


def test_agreement_on_fifteen_items(monkeypatch):
    monkeypatch.setattr("lexitone.analysis.intervals.DRAWS", 60)
    chance = np.random.default_rng(0)

    def draw(size):
        return ((chance.random((size, 1)) < 0.4) ^ (chance.random((size, 2)) < 0.08)) * 1.0

    truth, rows = (
        alpha(draw(50_000), "nominal"),
        [agreement_rows(draw(15), "nominal", 0, False)[-1] for _ in range(100)],
    )
    assert np.mean([row["low"] <= truth <= row["high"] for row in rows if "low" in row]) >= 0.92


@pytest.mark.parametrize("labels", [10, 20, 30, 60, 100])
def test_corrected_intervals_hold_for_a_sure_model_that_is_seldom_wrong(labels):
    chance, found = np.random.default_rng(0), []
    for _ in range(1000):
        truth = (chance.random(1000) < 0.2) * 1.0
        scores = 0.1 + 0.8 * np.where(chance.random(1000) < 0.08, 1 - truth, truth) + chance.uniform(-0.1, 0.1, 1000)
        found.append(corrector(scores, truth, np.arange(labels)).estimate(np.arange(1000)))
    assert share_held(found, 0.2) >= 0.92
