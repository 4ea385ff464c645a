import numpy as np
import pytest
from scipy import special

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import Case, tokenise
from lexitone.evaluation.estimate_checks import interval_coverage
from lexitone.learning.stats import tau
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.estimate import estimate, fit_strength, loadedness, opinion_weight
from lexitone.subjectivity.evidence import MEASURES, SLICE_ENDS, Evidence, merge_evidence, weigh_shard, word_uses
from lexitone.subjectivity.rate_prior import RatePrior
from lexitone.text.lookup import get_language
from lexitone.text.spans import Paragraph

STRENGTH, WORDS = 30, 900


@pytest.fixture(scope="module")
def world():
    """Words whose true rates scatter round a function of their vectors. The first hundred are never seen."""
    chance = np.random.default_rng(0)
    words, matrix = [f"w{number}" for number in range(WORDS)], chance.normal(size=(WORDS, 6)).astype(np.float32)
    vectors = Vectors(words, matrix)
    mean = special.expit(-1.5 + 2 * vectors.unit_rows(words)[:, 0])
    rates = chance.beta(STRENGTH * mean, STRENGTH * (1 - mean))
    uses = chance.poisson(
        np.outer(np.diff([0, *SLICE_ENDS]), chance.choice([4, 30, 200], WORDS) * (np.arange(WORDS) >= 100))
    )
    hits = chance.binomial(uses, rates)
    sums = {"total": uses, "uses": uses, "mentions": 0 * uses, "read": 0 * uses, "read_as_opinion": 0 * uses}
    evidence = Evidence(
        words,
        np.array([sums.get(measure, hits) for measure in MEASURES], float),
        np.full(WORDS, np.nan),
        np.zeros((2, WORDS)),
    )
    return evidence, RatePrior(words, evidence.of("uses"), vectors, 0), rates


def test_the_strength_is_recovered_from_held_out_articles(world):
    assert STRENGTH / 2 < fit_strength(world[0], world[1].rates) < STRENGTH * 2


def test_the_estimate_beats_the_plain_ratio_and_scores_unseen_words(world):
    evidence, prior, rates = world
    scores = estimate(evidence, prior, STRENGTH, opinion_weight(evidence, prior, loadedness(evidence, prior)))[
        "subjectivity"
    ].to_numpy()
    ratio = evidence.of("opinion") / np.maximum(evidence.of("uses"), 1)
    assert tau(scores[100:], rates[100:]) > tau(ratio[100:], rates[100:]) + 0.05
    assert tau(scores[:100], rates[:100]) > 0.5


def test_intervals_hold_and_the_check_notices_when_they_do_not(world):
    evidence, prior, rates = world
    table = estimate(evidence, prior, STRENGTH, opinion_weight(evidence, prior, loadedness(evidence, prior)))
    assert 0.9 < ((table["low"] <= rates) & (rates <= table["high"])).mean() < 0.98
    honest, overconfident = (
        interval_coverage(evidence, prior.kernel.vectors, 0, each)["exact"].iloc[-1] for each in (None, 1e5)
    )
    assert overconfident < 0.88 < honest


def test_a_word_that_carries_no_opinion_falls_however_often_it_is_quoted(world):
    evidence, prior, _ = world
    evidence = evidence.only(np.ones(WORDS, bool))
    evidence.ratings = np.where(np.arange(WORDS) % 2, 0.8, 0.1)
    table = estimate(evidence, prior, STRENGTH, opinion_weight(evidence, prior, loadedness(evidence, prior)))
    assert table["rate"][::2].mean() == pytest.approx(table["rate"][1::2].mean(), rel=0.15)
    assert table["subjectivity"][::2].mean() < table["subjectivity"][1::2].mean() / 2


def test_a_word_that_is_loaded_in_the_corpus_own_voice_rises(world):
    evidence, prior, _ = world
    evidence, shares = evidence.only(np.ones(WORDS, bool)), np.where(np.arange(WORDS) % 2, 0.7, 0.05)
    assert np.isnan(loadedness(evidence, prior)).all()
    evidence.marks = np.array([np.full(WORDS, 20), 20 * shares])
    loaded = loadedness(evidence, prior)
    assert loaded == pytest.approx(shares, abs=0.06)
    scores = estimate(evidence, prior, STRENGTH, opinion_weight(evidence, prior, loaded))["subjectivity"]
    assert scores[::2].mean() < scores[1::2].mean() / 2


def evidence_of(tmp_path, texts, keys=None):
    articles = [Keyed(keys[at] if keys else at, [Paragraph(text)]) for at, text in enumerate(texts)]
    weigh_shard(
        [tokenise(articles, get_language("en"), "default")],
        lambda tokens: word_uses(tokens, Case.INITIAL),
        tmp_path / "evidence",
    )
    evidence = merge_evidence([tmp_path / "evidence"], {"dull", "thou", "yeah"})
    return dict(zip(evidence.words, evidence.of("opinion"), strict=True))


def test_a_fragment_is_opinion_and_speech_or_a_mention_hardly(tmp_path):
    opinion = evidence_of(
        tmp_path, ['It was "a dull waste of our time". "Yeah, we went there last week." The word "thou".']
    )
    assert opinion == pytest.approx({"dull": 1, "yeah": 0.05, "thou": 0.02}, abs=0.001)


def test_one_article_repeating_a_word_counts_less_than_many(tmp_path):
    sentence = 'It was "a dull waste of our time". '
    assert evidence_of(tmp_path, [sentence] * 20)["dull"] == 20
    assert evidence_of(tmp_path, [sentence * 20])["dull"] < 6


def test_two_articles_with_one_title_are_two_articles(tmp_path):
    assert evidence_of(tmp_path, ['It was "a dull waste of our time".'] * 2, keys=[7, 7])["dull"] == 2
