"""Adapt a model to a few hundred labelled texts, by ridge regression on its features and on the texts' words."""

import os
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from lexitone.analysis.evaluation import COLUMNS, measure_rows
from lexitone.analysis.labels import Labels
from lexitone.analysis.word_list_tools import Predictions, as_predictions
from lexitone.errors import LexitoneError
from lexitone.io.files import replacing
from lexitone.learning.stats import best_cut_offs, macro_f1
from lexitone.scoring.fitted import RANGES, WEIGHTS, Layer, term_codes
from lexitone.scoring.manifest import MANIFEST, SHIPPED, checksums, read_manifest, write_manifest
from lexitone.scoring.scorer import SUBJECTIVE, CutOffs, Scorer

MIN_TEXTS, MAX_TEXTS, FOLDS = 20, 5000, 5
# How much the features and the words may add, against a ridge of 1. Leave-one-out errors choose among these.
FEATURE_SCALES, TERM_SCALES = (0.03, 0.2, 1.0), (0.1, 0.5)
BASE_SCALE = 10.0


class Fit(NamedTuple):
    measures: pd.DataFrame  # Cross-validated, before and after.
    helped: bool

    @property
    def verdict(self) -> str:
        ranking = self.measures[self.measures["measure"] == self.measures["measure"].iloc[0]]
        change = (
            f"{ranking['measure'].iloc[0]} went from {ranking['value'].iloc[0]:.3f} to {ranking['value'].iloc[1]:.3f}"
        )
        return (
            f"In cross-validation, {change}."
            if self.helped
            else f"Fitting did not help: in cross-validation, {change}."
        )


class _Data(NamedTuple):
    texts: np.ndarray
    base: np.ndarray
    features: np.ndarray
    targets: np.ndarray
    classes: np.ndarray

    def rows(self, chosen: np.ndarray) -> "_Data":
        return _Data(*(column[chosen] for column in self))


def _term_matrix(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """The terms' codes and rarities, and a row of unit length for each text."""
    by_text = list(map(term_codes, texts))
    codes, columns, counts = np.unique(
        np.array([c for each in by_text for c in each], np.int64), return_inverse=True, return_counts=True
    )
    rarities = np.log((1 + len(texts)) / (1 + counts)) + 1
    matrix = sparse.csr_array(
        (rarities[columns], columns, np.cumsum([0, *map(len, by_text)])), (len(texts), len(codes))
    )
    return codes, rarities, sparse.diags_array(1 / np.maximum(sparse.linalg.norm(matrix, axis=1), 1e-9)) @ matrix


def _learn(data: _Data, score: str, base_cut_offs: CutOffs) -> tuple[Layer, CutOffs]:
    centre = data.features.mean(axis=0)
    spread = data.features.std(axis=0) * np.sqrt(len(centre)) + 1e-6
    features = (data.features - centre) / spread
    codes, rarities, terms = _term_matrix(list(data.texts))
    fixed = BASE_SCALE * (1 + np.outer(data.base, data.base)) + np.eye(len(data.base))
    kernels = features @ features.T, (terms @ terms.T).toarray()
    trials = []
    for scales in product(FEATURE_SCALES, TERM_SCALES):
        inverse = linalg.inv(fixed + scales[0] * kernels[0] + scales[1] * kernels[1])
        duals = inverse @ data.targets
        trials.append((duals / inverse.diagonal(), duals, scales))
    errors, duals, (feature_scale, term_scale) = min(trials, key=lambda trial: float(np.square(trial[0]).mean()))
    weights = feature_scale * (duals @ features) / spread
    bias, left_out = BASE_SCALE * duals.sum() - centre @ weights, data.targets - errors
    cut_offs = base_cut_offs
    if score == "polarity":
        cut_offs = CutOffs(*(best_cut_offs(left_out, data.classes) or base_cut_offs))
    else:  # A rare class is seldom predicted above a half, so the best threshold is moved there.
        thresholds = np.quantile(left_out, np.linspace(0.05, 0.95, 37))
        bias += SUBJECTIVE - max(thresholds, key=lambda threshold: macro_f1(data.classes, left_out >= threshold))
    base = BASE_SCALE * duals @ data.base
    return Layer(np.array(bias), np.array(base), weights, codes, rarities, term_scale * (terms.T @ duals)), cut_offs


def _cross_validated(data: _Data, score: str, base_cut_offs: CutOffs, seed: int) -> Predictions:
    """Copies of one text stay in one fold."""
    distinct, which = np.unique(data.texts, return_inverse=True)
    folds = np.random.default_rng(seed).permutation(len(distinct))[which] % FOLDS
    values, tones = np.zeros(len(folds)), np.zeros(len(folds))
    for fold in range(FOLDS):
        layer, cut_offs = _learn(data.rows(folds != fold), score, base_cut_offs)
        held = data.rows(folds == fold)
        values[folds == fold] = found = np.clip(layer.apply(list(held.texts), held.base, held.features), *RANGES[score])
        tones[folds == fold] = (found > cut_offs.positive) * 1 - (found < cut_offs.negative)
    return Predictions(values, tones, values)


def require_free(folder: Path) -> None:
    """Only an earlier fit may be replaced."""
    is_empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_empty and not ((folder / MANIFEST).is_file() and read_manifest(folder)["kind"] == "fitted"):
        raise LexitoneError(f"{folder} exists and is no fitted model; name a new folder")


def fit_model(texts: Sequence[str], labels: Labels, model: Scorer, folder: Path, seed: int = 0) -> Fit:
    require_free(folder)
    rows = [row for row, text in enumerate(texts) if text.strip() and not np.isnan(labels.values[row])]
    texts, labels = [texts[row] for row in rows], labels._replace(values=labels.values[rows])
    if len(set(texts)) < MIN_TEXTS or len(labels.levels) < 2:
        raise LexitoneError(
            f"fitting needs {MIN_TEXTS} different texts with differing labels, and there are {len(set(texts))}"
        )
    if len(texts) > MAX_TEXTS:
        raise LexitoneError(f"fitting takes {MAX_TEXTS:,} texts at most; sample them, or train with `context_training`")
    model.require_readable(texts)
    scores, features = model.scores_and_features(texts)
    before = as_predictions(scores)
    data = _Data(
        np.array(texts, object),
        np.asarray(before.values(labels.score)),
        features.astype(float),
        labels.on_scale(),
        labels.classes(),
    )
    systems = {"before": before, "after": _cross_validated(data, labels.score, model.cut_offs, seed)}
    figures = [row for name, each in systems.items() for row in measure_rows(name, each, labels, seed)]
    measures = pd.DataFrame(figures, columns=COLUMNS).round(4)

    layer, cut_offs = _learn(data, labels.score, model.cut_offs)
    with replacing(folder / WEIGHTS) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **layer._asdict())
    base: dict[str, str | None] = {"kind": model.description["kind"], "features": model.features_version}
    base["folder"] = (
        None if model.folder.is_relative_to(SHIPPED) else os.path.relpath(model.folder.resolve(), folder.resolve())
    )
    record = {"texts": len(texts), "cross_validation": measures.to_dict("records")}
    description = {"files": checksums(folder, [WEIGHTS]), "base": base, "score": labels.score, "cut_offs": cut_offs}
    write_manifest(
        folder, "fitted", description | {"terms": "Those of the base model and of your labels", "built_from": record}
    )
    was, became = measures.groupby("system", sort=False)["value"].first()
    return Fit(measures, bool(became > was))
