import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import table
from hypothesis import given, settings
from hypothesis import strategies as st

import lexitone
from lexitone.learning.stats import calibration_error
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.scores import CHANCES

SENTENCES = [
    "The bus leaves at noon.",
    "It was superb.",
    "The soup was sick.",
    "What a mess!",
    "12",
    "It was good and bad.",
]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join), st.booleans())
def test_the_chances_sum_to_one_and_give_the_polarity(with_own_word, text, has_own_word):
    score = (with_own_word if has_own_word else shipped_model()).score(text)
    negative, neutral, positive = score.chances().values()
    if score.polarity is None:
        assert negative is neutral is positive is None
    else:
        assert min(negative, neutral, positive) >= 0 and negative + neutral + positive == pytest.approx(1)
        assert positive - negative == pytest.approx(score.polarity)


@pytest.fixture(scope="module")
def with_own_word():
    return lexitone.load(own_words={"sick": 0.9})


def test_the_chances_are_the_encoders_own():
    model = shipped_model().model
    (encoded,) = model.encoder.encode([model.pieces.ids("It was good and bad.")])
    assert list(lexitone.score("It was good and bad.").chances().values()) == pytest.approx(encoded.tones, abs=3e-4)


@pytest.mark.parametrize("options", [[], ["--by-sentence"], ["--explain"], ["--voice", "own"]])
def test_the_command_and_python_give_the_same_chances(cli, options):
    texts = SENTENCES[:4]
    rows = pd.DataFrame(table(cli("score", "--probabilities", *options, *texts)))[list(CHANCES)].astype(float)
    assert rows.equals(shipped_model().score_frame(texts, probabilities=True)[list(CHANCES)])
    assert list(rows.idxmax(axis=1)) == ["p_neutral", "p_positive", "p_negative", "p_negative"]


def test_a_pickled_score_keeps_its_chances():
    score = lexitone.score("It was superb.")
    assert pickle.loads(pickle.dumps(score)).chances() == score.chances() != dict.fromkeys(CHANCES)


def test_the_word_model_has_none_and_says_so():
    with pytest.raises(lexitone.LexitoneError, match="only the context model"):
        shipped_model(fast=True).score_frame(["good"], probabilities=True)


def test_the_calibration_error_is_the_gap_between_confidence_and_hits():
    chances = np.array([[0.05, 0.1, 0.85]] * 10 + [[0.55, 0.25, 0.2]] * 10)
    truth = np.array([1] * 8 + [0] * 2 + [-1] * 7 + [1] * 3)
    assert calibration_error(truth, chances) == pytest.approx((0.05 + 0.15) / 2)


def test_an_own_word_moves_the_neutral_chance_too():
    assert lexitone.load(own_words={"disgusting": 0}).score("The soup was disgusting.").p_neutral > 0.5
