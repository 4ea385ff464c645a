"""The test behind `diff`, on simulated articles in which words come in bursts, and quotations in runs."""

import numpy as np
import pytest
from scipy import special

from lexitone.errors import LexitoneError
from lexitone.subjectivity import changes
from lexitone.subjectivity.article_counts import Sums, summed

WORDS = 1500
NAMES = np.array([f"w{at}" for at in range(WORDS)], object)
FREQUENCY, LOG_ODDS = np.geomspace(2, 0.005, WORDS), np.random.default_rng(0).normal(-2.5, 1, WORDS)


def corpus(seed, articles, shift=0.0):
    chance = np.random.default_rng(seed)
    n = chance.poisson(FREQUENCY * chance.gamma(0.4, 2.5, (articles, WORDS)))
    share = special.expit(LOG_ODDS + shift)
    return chance.binomial(n, chance.beta(3 * share, 3 * (1 - share), n.shape)), n


def compared(first, second):
    sums = (Sums(*summed(np.nonzero(n)[1], q[n > 0], n[n > 0], WORDS)) for q, n in (first, second))
    table, ratio = changes.tested_changes(NAMES, *sums)
    return table.set_index("word"), ratio


@pytest.mark.parametrize(("articles", "shift"), [(600, 0), (60, 0), (600, 0.8), (100, -0.8)])
def test_with_no_change_but_the_base_rates_next_to_nothing_is_found_and_intervals_hold(articles, shift):
    results = [compared(corpus(seed, 600), corpus(seed + 100, articles, shift)) for seed in range(5)]
    assert sum((table["q"] <= 0.05).sum() for table, _ in results) <= 1
    for table, ratio in results:
        assert 0.93 < ((table["low"] <= 0) & (table["high"] >= 0)).mean() < 0.995
        assert np.log(ratio) == pytest.approx(shift, abs=0.12)


def test_planted_changes_are_found_with_their_signs_and_swapping_the_sides_only_turns_them():
    planted = np.zeros(WORDS)
    planted[:300:10], planted[5:300:10] = 1.5, -2.5
    first, second = corpus(1, 800), corpus(2, 800, planted + 0.4)
    table, _ = compared(first, second)
    found = table[table["q"] <= 0.05]
    signs = np.sign(planted[[int(word[1:]) for word in found.index]])
    assert (signs == np.sign(found["change"])).sum() >= 50 and (signs == 0).sum() <= 4
    assert (found["low"] * found["high"] > 0).all()
    swapped = compared(second, first)[0].loc[table.index]
    assert swapped["low"].to_numpy() == pytest.approx(-table["high"].to_numpy(), abs=1e-3)


def test_one_article_that_quotes_a_word_fifty_times_is_no_change_and_fifty_articles_are():
    first, (q, n) = corpus(1, 600), corpus(2, 600)
    for counts in (q, n):
        counts[0, 700] += 50
        counts[:50, 701] += 1
    table, _ = compared(first, (q, n))
    assert table["q"]["w700"] > 0.5 and table["q"]["w701"] < 0.01


def test_two_articles_are_too_few():
    with pytest.raises(LexitoneError, match="no word is in 3 articles"):
        compared(corpus(1, 2), corpus(2, 600))
