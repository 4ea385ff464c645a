"""Metric tables, as people read them."""

from typing import Any, NamedTuple

import pandas as pd

NAMES = {
    "quote_score": "Quote Score",
    "subjectivity": "estimate",
    "lexitone": "Lexitone",
    "sd": "SD",
    "skew_z": "skew test z",
    "u3": "U3",
    "cles": "CLES",
    "auc": "AUC",
    "r2": "R²",
    "mse": "MSE",
    "mlp": "MLP",
    "knn": "kNN",
    "svr": "SVR",
    "fasttext": "fastText",
    "nrc_vad": "NRC-VAD",
    "vader_training": "VADER's words",
    "vader_held_out": "Held-out VADER words",
    "development": "Development terms",
    "treebank_phrases": "Treebank noun phrases",
}
NAME_COLUMNS = ("benchmark", "system", "score", "training", "vectors", "regressor")


class Table(NamedTuple):
    headings: list[str]
    numeric: list[bool]
    rows: list[tuple[str, list[str]]]  # A style, and the cells.


def readable(name: str) -> str:
    if name in NAMES:
        return NAMES[name]
    for separator, shown in ((": ", ": "), ("_", " ")) if name.count("-") != 2 or " " in name else (("-", ", "),):
        if separator in name:
            return shown.join(map(readable, name.split(separator)))
    return name


def number(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}" if isinstance(value, float) else str(value)


def as_table(frame: pd.DataFrame, readable_cells: bool = True) -> Table:
    """Empty columns go, and `x_low` and `x_high` join `x` as its interval."""
    frame = frame.dropna(axis=1, how="all")
    numeric = {name: pd.api.types.is_numeric_dtype(frame[name]) for name in frame}
    cells = {}
    for name, column in frame.items():
        if name in ("words", "terms", "published") and numeric[name]:
            column = column.astype("Int64").astype(object)
        shown = [number(value) for value in column.tolist()]
        cells[str(name)] = (
            list(map(readable, shown)) if readable_cells and name in NAME_COLUMNS and not numeric[name] else shown
        )
    for name in list(cells):
        prefix = "" if name in ("value", "auc", "mean", "difference") or name.startswith("change_a_") else f"{name}_"
        if f"{prefix}low" in cells:
            spans = zip(cells[name], cells.pop(f"{prefix}low"), cells.pop(f"{prefix}high"), strict=True)
            cells[name] = [f"{value} ({low} to {high})" if low else value for value, low, high in spans]
    rows = [list(row) for row in zip(*cells.values(), strict=True)]
    ours = {"Lexitone", "estimate", "the estimate"}
    styles = [""] * len(rows)
    if readable_cells:  # Otherwise they are the user's own words.
        styles = ["published" if "published" in row else "ours" if ours.intersection(row) else "" for row in rows]
    return Table(list(map(readable, cells)), [numeric[name] for name in cells], list(zip(styles, rows, strict=True)))
