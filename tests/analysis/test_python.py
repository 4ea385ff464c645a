"""pandas, scikit-learn and notebooks."""

import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import lexitone

TEXTS = ["a lovely day", "an awful day", "superb work", "dreadful work"] * 2


def test_a_frame_keeps_its_index():
    frame = lexitone.load(fast=True).score_frame(pd.Series(["good", None, "bad"], index=["x", "x", "z"]))
    assert list(frame.index) == ["x", "x", "z"] and list(frame["polarity"].isna()) == [False, True, False]


@pytest.mark.parametrize("own", [{"quarry": -0.9}, pd.DataFrame({"term": ["quarry"], "polarity": [-0.9]})])
def test_own_words_come_as_a_dict_or_a_table(own):
    assert lexitone.load(own_words=own, fast=True).score("quarry").polarity == -0.9


def test_the_transformer_passes_the_checks_that_apply_to_text():
    transformer = lexitone.Transformer(fast=True)
    checks = (
        "no_attributes_set_in_init parameters_default_constructible get_params_invariance set_params estimator_repr"
    )
    for check in [*checks.split(), "estimator_cloneable", "valid_tag_types", "mixin_order"]:
        getattr(estimator_checks, f"check_{check}")("Transformer", transformer)
    frame = (
        pickle.loads(pickle.dumps(clone(transformer)))
        .set_output(transform="pandas")
        .fit_transform(pd.DataFrame({"t": TEXTS}))
    )
    assert list(frame) == ["subjectivity", "polarity", "coverage"]


def test_the_transformer_works_in_a_parallel_pipeline():
    pipeline = make_pipeline(lexitone.Transformer(), LogisticRegression())
    assert cross_val_score(pipeline, TEXTS, [1, 0] * 4, cv=2, n_jobs=2).min() == 1
