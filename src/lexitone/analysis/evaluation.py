"""Check the scores against a user's own labels."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexitone.analysis.labels import Labels
from lexitone.analysis.scored_texts import ROW
from lexitone.analysis.word_list_tools import TOOLS, Predictions, as_predictions
from lexitone.errors import LexitoneError
from lexitone.learning.stats import auc, bootstrap, macro_f1, rho
from lexitone.scoring.rows import Item
from lexitone.scoring.scores import TONES, UNREAD, Score

OURS = "Lexitone"
SHOWN_MISSES = 20
COLUMNS = ["system", "measure", "value", "low", "high"]


class Evaluation(NamedTuple):
    measures: pd.DataFrame
    confusion: pd.DataFrame  # A row for each of the user's classes, and a column for each of ours.
    misses: pd.DataFrame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return self._asdict()


def predicted_classes(predictions: Predictions, labels: Labels) -> np.ndarray:
    """Labels with no neutral class leave only the sign to go by."""
    if labels.score == "polarity" and 0 not in labels.classes():
        return np.where(predictions.polarity > 0, 1, -1)
    return predictions.classes(labels.score)


def _measures(labels: Labels, values: np.ndarray, classes: np.ndarray) -> dict[str, Callable[[np.ndarray], float]]:
    truth, true_classes, is_high = labels.values, labels.classes(), labels.values == labels.levels[-1]
    if len(labels.levels) == 2:
        ranking = {"AUC": lambda at: auc(values[at][is_high[at]], values[at][~is_high[at]])}
    else:
        ranking = {"rho": lambda at: rho(truth[at], values[at])}
    return ranking | {"macro-F1": lambda at: macro_f1(true_classes[at], classes[at])}


def measure_rows(system: str, predictions: Predictions, labels: Labels, seed: int) -> Iterator[tuple]:
    values = predictions.values(labels.score)
    if values is not None:
        for name, measure in _measures(labels, values, predicted_classes(predictions, labels)).items():
            yield system, name, measure(np.arange(len(values))), *bootstrap(measure, len(values), seed)


def evaluate_scores(scored: Iterable[tuple[Item, Score]], labels: Labels, seed: int = 0) -> Evaluation:
    """Rows with no label are left out."""
    items, scores = zip(*scored, strict=True)
    rows = np.flatnonzero(~np.isnan(labels.values))
    texts, labels = [items[row].text for row in rows], labels._replace(values=labels.values[rows])
    if all(scores[row] == UNREAD for row in rows):
        raise LexitoneError("none of the labelled rows holds a text that the model can read; check the column of text")
    ours = as_predictions([scores[row] for row in rows])
    # VADER has no subjectivity of its own, so the strength of its polarity stands in.
    systems = {OURS: ours} | {name: predict(texts) for name, predict in TOOLS.items()}
    systems["VADER"] = systems["VADER"]._replace(subjectivity=np.abs(systems["VADER"].polarity))
    measures = [row for name, each in systems.items() for row in measure_rows(name, each, labels, seed)]

    names = dict(enumerate(TONES, -1)) if labels.score == "polarity" else {0: "objective", 1: "subjective"}
    truth, guess = labels.classes(), predicted_classes(ours, labels)
    present = [each for each in names if each in truth or each in guess]
    confusion = [
        {"label": names[actual]}
        | {f"scored {names[each]}": int(np.sum((truth == actual) & (guess == each))) for each in present}
        for actual in present
        if actual in truth
    ]
    values = np.asarray(ours.values(labels.score))
    wrong = np.flatnonzero(truth != guess)
    worst = wrong[np.argsort(-np.abs(labels.on_scale() - values)[wrong], kind="stable")][:SHOWN_MISSES]
    misses = [(items[rows[at]].record[ROW], texts[at], names[int(truth[at])], values[at]) for at in worst]
    return Evaluation(
        pd.DataFrame(measures, columns=COLUMNS).round(4),
        pd.DataFrame(confusion),
        pd.DataFrame(misses, columns=["row", "text", "label", labels.score]),
    )
