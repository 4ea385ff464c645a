import math

import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

from lexitone.evaluation.grid import fit, mean_vectors, predict, train_cell
from lexitone.evaluation.polarity import correlations, fair_systems
from lexitone.evaluation.silver import SilverStandard
from lexitone.evaluation.splits import split_ratings
from lexitone.learning.vectors import Vectors
from lexitone.polarity.word_priors import Source, word_priors
from lexitone.text.lookup import get_language

ROWS = np.random.default_rng(0).normal(size=(300, 4))
SCORES = np.tanh(ROWS[:, 0])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("gloom", -1.4),  # Two marks from EmoLex and one from PolArt.
        ("glooms", -1.4),
        ("glee", 3 * 1.0 / 2),
        ("mixed", (0.9 - 1.0) / 2),
        ("very gloom box", -1.4 * 1.5),
        ("not gloom glee", (-1.4 + 1.5) / 2 / 1.5),
        ("box", 0),
    ],
)
def test_the_silver_standard(words, expected):
    emolex = {"gloom": {"sadness", "negative"}, "glee": {"joy", "positive"}, "mixed": {"joy", "fear", "anger"}}
    polart = {"gloom": [("POS", "verb"), ("NEG", "noun")], "very": [("INT", "adverb")], "not": [("SHI", "adverb")]}
    silver = SilverStandard(emolex, {"glee": ("strong", 1)}, polart, lambda word: word.removesuffix("s"))
    assert silver.phrase_score((word, "NOUN") for word in words.split()) == pytest.approx(math.tanh(expected))


@pytest.mark.parametrize("regressor", ["linear", "mlp", "knn", "svr"])
def test_each_cell_learns(regressor):
    assert train_cell(regressor, "word2vec", ROWS, SCORES, 0)[1]["test_r2"] > 0.8


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "original"), [("mlp", MLPRegressor(random_state=0)), ("svr", SVR(C=1000, gamma=0.1, tol=0.03))]
)
def test_stored_arrays_predict_as_scikit_learn_does(name, original):
    assert predict(fit(name, "word2vec", ROWS, SCORES, 0), -ROWS) == pytest.approx(
        original.fit(ROWS, SCORES).predict(-ROWS)
    )


def test_an_unknown_word_counts_as_zeros():
    vectors = Vectors(["good"], np.array([[2, 4]], np.float32))
    assert mean_vectors(["Good zzz", "..."], vectors, get_language("en")).tolist() == [[1, 2], [0, 0]]


def test_unrated_words_get_their_polarity_from_vectors():
    words = [f"w{number}" for number in range(300)]
    priors = word_priors(
        [Source(dict(zip(words[:200], SCORES, strict=False)))], Vectors(words, ROWS.astype("f4")), {}, 0
    )
    assert np.corrcoef([priors[word] for word in words[200:]], SCORES[200:])[0, 1] > 0.9


def test_inflections_are_held_out_with_their_base():
    stems = [f"{number:04}" for number in range(200)]
    training, held_out = split_ratings({stem + end: 0.0 for stem in stems for end in ("", "s", "ed")}, 0)
    assert 30 < len(held_out) < 200
    assert not {term[:4] for term in training} & {term[:4] for term in held_out}


def test_no_system_is_judged_on_ratings_that_it_read():
    predictions = pd.DataFrame(0.0, ["a"], ["lexitone", "lexitone: blind", "VADER", "TextBlob"])
    assert list(fair_systems("vader_held_out", predictions, {"vader_held_out": "lexitone: blind"})) == [
        "lexitone: test words left out of training",
        "TextBlob",
    ]


def test_words_and_phrases_are_judged_apart():
    gold = {"a": 1, "b": 2, "c": 3, "a a": 1, "b b": 2, "c c": 3}
    row = correlations(gold, {term: -value if " " in term else value for term, value in gold.items()}, 0)
    assert (row["tau_words"], row["tau_phrases"]) == (1, -1)
