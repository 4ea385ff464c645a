"""What users stored with the earlier encoder still opens."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import missing

import lexitone
from lexitone.learning.stats import auc
from lexitone.scoring.manifest import EARLIER_WORDS, SHIPPED_CONTEXT, SHIPPED_WORDS, checksums

# Fitted and scored by 06bfa15 on model-labelled sentences, and never to be regenerated.
FITTED = Path(__file__).with_name("fitted-1")


@pytest.mark.parametrize("base", ["context", "word"])
def test_a_model_fitted_on_an_earlier_shipped_one_scores_much_as_it_did(base):
    """These few sentences give 0.83. `python -m benchmarks.earlier_models` measures it on real text."""
    rows = pd.read_csv(FITTED / "scores.tsv", sep="\t", quoting=3)
    old, new = rows[base], lexitone.load(FITTED / base).score_frame(rows["text"])["subjectivity"].fillna(0)
    was, now = (auc(each[rows["label"] == 1], each[rows["label"] == 0]) for each in (old, new))
    assert np.corrcoef(old, new)[0, 1] >= 0.8 and now >= was - 0.02 and abs(new.mean() - old.mean()) < 0.05


def test_a_model_fitted_on_a_shipped_word_model_keeps_that_one(tmp_path):
    assert lexitone.load(FITTED / "word").model.inner.folder == EARLIER_WORDS
    rows = pd.read_csv(FITTED / "scores.tsv", sep="\t", quoting=3)[["text", "label"]]
    lexitone.fit(rows, "label", "subjectivity", tmp_path / "model", model=lexitone.load(fast=True))
    assert lexitone.load(tmp_path / "model").model.inner.folder == SHIPPED_WORDS


def test_a_model_fitted_on_unknown_weights_is_refused(tmp_path):
    manifest = shutil.copytree(FITTED / "context", tmp_path / "model") / "model.json"
    manifest.write_text(manifest.read_text().replace('"features": "8d', '"features": "00'))
    with pytest.raises(lexitone.LexitoneError, match="fit it again"):
        lexitone.load(manifest.parent)


@pytest.fixture
def format_1(tmp_path):
    """The shipped network, cut down to the heads that format 1 has, with a word model of its own."""
    try:
        import onnx
    except ImportError:
        missing("needs the `train` extra")
    folder = shutil.copytree(SHIPPED_CONTEXT, tmp_path / "model")
    shutil.copytree(FITTED.with_name("format-1"), folder / "words")
    network = onnx.load(folder / "encoder.onnx")
    network.graph.node[-1].output[0] = "all"
    network.graph.initializer.append(onnx.numpy_helper.from_array(np.arange(4), "kept"))
    network.graph.node.append(onnx.helper.make_node("Gather", ["all", "kept"], ["pieces"], axis=2))
    onnx.save(network, folder / "encoder.onnx")
    manifest = json.loads((folder / "model.json").read_text())
    manifest |= {"format": 1, "word_model": "words", "files": checksums(folder, manifest["files"])}
    (folder / "model.json").write_text(json.dumps(manifest))
    return folder


def test_a_context_model_of_format_1_does_every_job(format_1):
    model, text = lexitone.load(format_1), "The waiter was charming, but the soup was disgusting."
    score, words = model.explain(text)
    assert score == lexitone.score(text) and sum(word["part"] for word in words) == pytest.approx(score[1], abs=1e-3)
    assert all(word["target"] == 0 and 0 <= word["loaded"] <= 1 for word in words)
    targets = pd.DataFrame({"text": text, "aspect": ["waiter", "soup"]})
    assert list(lexitone.aspects(targets, "aspect", "text", model)["tone"]) == ["positive", "negative"]
    assert lexitone.load(format_1, fast=True).score("hot water").polarity == -0.7
