"""A user's own labelled texts, as training rows."""

import math

from lexitone.analysis.labels import read_labels
from lexitone.io.streams import naming
from lexitone.io.texts import Layout, open_texts
from lexitone.resources.labelled_sets import Labelled


def read_own_file(path: str, label: str, score: str, column: str | None) -> list[Labelled]:
    with open_texts(path, Layout(column, other_columns=[label])) as texts:
        rows = [(texts.text(each), texts.value(each, texts.find(label))) for each in texts.records]
    with naming(path):
        labels = read_labels([cell for _, cell in rows], score, heading=label)
    values = (labels.on_scale() if score == "polarity" else labels.classes()).tolist()
    return [
        Labelled(text, polarity=value) if score == "polarity" else Labelled(text, subjective=bool(value))
        for (text, _), value in zip(rows, values, strict=True)
        if text.strip() and not math.isnan(value)
    ]
