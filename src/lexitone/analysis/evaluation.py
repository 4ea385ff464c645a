"""Check the scores against a user's own labels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexitone.analysis.intervals import MIN_UNITS, bootstrap
from lexitone.analysis.labels import Labels
from lexitone.analysis.row_labels import LabelColumn, labelled_records
from lexitone.analysis.scored_texts import Source
from lexitone.analysis.word_list_tools import TOOLS, Predictions, as_predictions
from lexitone.errors import LexitoneError
from lexitone.io.texts import Texts
from lexitone.learning.stats import auc, macro_f1, rho
from lexitone.scoring.scores import TONES

OURS = "Lexitone"
SHOWN_MISSES = 20
COLUMNS = ["system", "measure", "value", "low", "high"]


@dataclass
class Evaluation:
    measures: pd.DataFrame
    confusion: pd.DataFrame  # A row for each of the user's classes, and a column for each of ours.
    misses: pd.DataFrame
    notes: list[str]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"measures": self.measures, "confusion": self.confusion, "misses": self.misses}


def predicted_classes(predictions: Predictions, labels: Labels) -> np.ndarray:
    """Labels with no neutral class leave only the sign to go by."""
    if labels.score == "polarity" and 0 not in labels.classes():
        return np.where(predictions.polarity > 0, 1, -1)
    return predictions.classes(labels.score)


def measures_of(labels: Labels, values: np.ndarray, classes: np.ndarray) -> dict[str, Callable[[np.ndarray], float]]:
    truth, true_classes, is_high = labels.values, labels.classes(), labels.values == labels.levels[-1]
    if len(labels.levels) == 2:
        ranking = {"AUC": lambda at: auc(values[at][is_high[at]], values[at][~is_high[at]])}
    else:
        ranking = {"rho": lambda at: rho(truth[at], values[at])}
    return ranking | {"macro-F1": lambda at: macro_f1(true_classes[at], classes[at])}


def measure_rows(system: str, predictions: Predictions, labels: Labels, seed: int) -> Iterator[tuple]:
    values = predictions.values(labels.score)
    if values is not None:
        for name, measure in measures_of(labels, values, predicted_classes(predictions, labels)).items():
            # AUC and macro-F1 are no surer than their rarest class makes them.
            classes = labels.values if name == "AUC" else labels.classes()
            scale, least = ((-1, 1), 0) if name == "rho" else ((0, 1), np.unique(classes, return_counts=True)[1].min())
            yield system, name, measure(np.arange(len(values))), *bootstrap(measure, len(values), seed, scale, least)


def evaluate_table(table: Texts, source: Source, column: LabelColumn, seed: int = 0) -> Evaluation:
    """Rows with no label are left out."""
    records, given = labelled_records(table, column)
    texts, labels = [table.text(each) if table.text_column else "" for each in records], given.labels
    scores, notes = source.scores(table, records, given.rows + 1), [source.note, *given.notes]
    unread = sum(getattr(score, labels.score) is None for score in scores)
    if unread == len(scores):
        raise LexitoneError("none of the labelled rows holds a text that the model can read; check the column of text")
    if unread:
        notes.append(f"Labelled rows with no score, which count as neutral and objective: {unread:,}.")
    if np.mean(list(map(source.was_fitted_on, records, texts))) > 0.5:
        notes.append("The model was fitted on most of these texts, so its figures are too good; see those of `fit`.")
    ours = as_predictions(scores)
    systems = {OURS: ours}
    if table.text_column:
        systems |= {name: predict(texts) for name, predict in TOOLS.items()}
        # VADER has no subjectivity of its own, so the strength of its polarity stands in.
        systems["VADER"] = systems["VADER"]._replace(subjectivity=np.abs(systems["VADER"].polarity))
    measures = [row for name, each in systems.items() for row in measure_rows(name, each, labels, seed)]
    if any(np.isnan(low) and not np.isnan(value) for *_, value, low, _ in measures):
        notes.append(f"A figure has no interval if some class has fewer than {MIN_UNITS} rows.")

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
    misses = [(given.rows[at] + 1, texts[at], names[int(truth[at])], values[at]) for at in worst]
    return Evaluation(
        pd.DataFrame(measures, columns=COLUMNS).round(4),
        pd.DataFrame(confusion),
        pd.DataFrame(misses, columns=["row", "text", "label", labels.score]),
        list(filter(None, notes)),
    )
