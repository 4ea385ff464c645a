"""The thesis's regressors on mean word vectors. A fitted one is stored as plain arrays."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

from lexitone.errors import LexitoneError
from lexitone.learning.vectors import Vectors
from lexitone.text.language import Language
from lexitone.text.words import lower_words

NEIGHBOURS = 10
MIN_TERMS = 20
SVR_TOLERANCE = 0.03  # The default of 0.001 takes three times the steps, and moves a prediction by about 0.005.
Arrays = Mapping[str, np.ndarray]


def mean_vectors(terms: Sequence[str], vectors: Vectors, language: Language) -> np.ndarray:
    """A word that has no vector counts as zeros, as in the thesis."""
    return np.stack([vectors.rows(lower_words(term, language) or [""]).mean(axis=0) for term in terms]).astype(float)


def fit(regressor: str, vector_kind: str, rows: np.ndarray, scores: np.ndarray, seed: int) -> Arrays:
    if regressor == "linear":
        linear = LinearRegression().fit(rows, scores)
        return {"weights": linear.coef_, "bias": np.array(linear.intercept_)}
    if regressor == "mlp":
        with warnings.catch_warnings(action="ignore"):  # The thesis keeps the default number of iterations.
            mlp = MLPRegressor(random_state=seed).fit(rows, scores)
        hidden = {"hidden_weights": mlp.coefs_[0], "hidden_bias": mlp.intercepts_[0]}
        return {**hidden, "weights": mlp.coefs_[1][:, 0], "bias": mlp.intercepts_[1]}
    if regressor == "knn":
        return {"neighbours": rows.astype(np.float32), "scores": scores}
    gamma = 0.1 if vector_kind == "word2vec" else 1 / rows.shape[1]
    svr = SVR(C=1000, gamma=gamma, tol=SVR_TOLERANCE, cache_size=1500).fit(rows, scores)
    return {
        "support": svr.support_vectors_,
        "gamma": np.array(gamma),
        "weights": svr.dual_coef_[0],
        "bias": svr.intercept_,
    }


def predict(model: Arrays, rows: np.ndarray) -> np.ndarray:
    if "neighbours" in model:
        neighbours = model["neighbours"].astype(rows.dtype)  # The library's fast search needs one type.
        return np.asarray(KNeighborsRegressor(NEIGHBOURS).fit(neighbours, model["scores"]).predict(rows))
    predictions = []
    for chunk in np.array_split(rows, len(rows) // 2000 + 1):
        if "hidden_weights" in model:
            chunk = np.maximum(chunk @ model["hidden_weights"] + model["hidden_bias"], 0)
        elif "support" in model:
            support = model["support"]
            chunk = rbf_kernel(chunk, support, gamma=float(model["gamma"])) if len(support) else chunk[:, :0]
        predictions.append(chunk @ model["weights"] + model["bias"])
    return np.concatenate(predictions)


def train_cell(
    regressor: str, vector_kind: str, rows: np.ndarray, scores: np.ndarray, seed: int
) -> tuple[Arrays, dict[str, float]]:
    """Fit on nine tenths of the terms. Returns the model, and its errors on both parts."""
    if len(rows) < MIN_TERMS:
        raise LexitoneError(f"the grid needs at least {MIN_TERMS} rated terms, and has {len(rows)}")
    train_rows, test_rows, train_scores, test_scores = train_test_split(rows, scores, test_size=0.1, random_state=seed)
    model = fit(regressor, vector_kind, train_rows, train_scores, seed)
    errors = {}
    for part, part_rows, part_scores in (("train", train_rows, train_scores), ("test", test_rows, test_scores)):
        predicted = predict(model, part_rows)
        errors[f"{part}_mse"] = float(mean_squared_error(part_scores, predicted))
        errors[f"{part}_r2"] = float(r2_score(part_scores, predicted))
    return model, errors
