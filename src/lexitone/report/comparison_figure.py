"""A comparison's figure, for a paper and for a phone."""

import io
import textwrap
import unicodedata
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexitone.analysis.comparison import Comparison
from lexitone.analysis.groups import JOINT, NO_GROUP
from lexitone.analysis.scored_texts import SCALES
from lexitone.errors import printable
from lexitone.report.fonts import fonts_for

INKS = ("#0b4f82", "#c8551b", "#2a8a62", "#a23b87", "#8a7410", "#3f9fd1", "#6b6b6b", "#222222")
MARKERS = "os^DvP<X"
STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "text.parse_math": False,
    "svg.fonttype": "none",  # The browser's fonts know every script.
    "svg.hashsalt": "lexitone",
}
UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
WIDE, NARROW = 6.5, 3.5  # In inches.
MAX_DRAWN_GROUPS, NAME_LINES = 40, 3


class Figures(NamedTuple):
    files: dict[str, bytes]
    narrow: bytes  # An SVG.
    notes: list[str]


def _rows(comparison: Comparison) -> tuple[pd.DataFrame, bool]:
    """The largest groups' rows, and whether there are others. Over time, a row's `name` is that of its line."""
    at, cells = comparison.date_at, comparison.cells
    rows = comparison.groups[["score", "n", "mean", "low", "high"]].copy()
    levels = [cell.levels for cell in cells] * (len(rows) // len(cells))
    rows["name"] = [JOINT.join(each for place, each in enumerate(row) if place != at) for row in levels]
    rows["period"] = [row[at] if at is not None else "" for row in levels]
    rows = rows[rows["period"] != NO_GROUP]
    largest = rows.groupby("name")["n"].sum().nlargest(MAX_DRAWN_GROUPS if at is None else len(INKS))
    return rows[rows["name"].isin(largest.index)], len(largest) < rows["name"].nunique()


def _wrapped(names: Sequence[str], width: int) -> dict[str, str]:
    """A name that is too long even for several lines loses its middle. Any that are then alike get their numbers."""
    labels = {}
    for name in names:
        is_wide = any(unicodedata.east_asian_width(each) == "W" for each in name)
        lines = textwrap.wrap(printable(name), width // (1 + is_wide)) or [""]
        labels[name] = "\n".join(lines if len(lines) <= NAME_LINES else [f"{lines[0]}…", *lines[1 - NAME_LINES :]])
    counts = Counter(labels.values())
    return {name: f"{each} [{at}]" if counts[each] > 1 else each for at, (name, each) in enumerate(labels.items(), 1)}


def _axis_label(comparison: Comparison, score: str) -> str:
    low, high = comparison.labels.labels.scale if comparison.labels else SCALES[score]
    return f"{'Corrected' if comparison.labels else 'Mean'} {score} ({low:g} to {high:g})".replace("-", "−")


def _draw_groups(
    figure: Figure, comparison: Comparison, rows: pd.DataFrame, names: Mapping[str, str], width: float
) -> None:
    scores, sizes = list(rows["score"].unique()), rows.groupby("name", sort=False)["n"].max()
    wrapped = _wrapped([names[name] for name in sizes.index], 30 if width == WIDE else 17)
    labels = [wrapped[names[name]] + (" " if width == WIDE else "\n") + f"(n = {n:,})" for name, n in sizes.items()]
    height = 0.75 + len(sizes) * (0.16 + 0.14 * max(label.count("\n") + 1 for label in labels))
    shape = (1, len(scores)) if width == WIDE else (len(scores), 1)
    figure.set_size_inches(width, height * shape[0])
    for axes, score in zip(figure.subplots(*shape, sharey=True, squeeze=False).flat, scores, strict=True):
        own, places = rows[rows["score"] == score], np.arange(len(sizes))
        axes.hlines(places, own["low"], own["high"], color=INKS[0])
        axes.plot(own["mean"], places, "o", color=INKS[0], markersize=5)
        axes.set_yticks(places, labels)
        label = _axis_label(comparison, score)
        axes.set(xlabel=label if width == WIDE else label.replace(" (", "\n("), ylim=(len(sizes) - 0.4, -0.6))
        axes.locator_params(axis="x", nbins=5 if width == WIDE else 3)
        axes.grid(axis="x", color="#e5e8ed")


def _draw_periods(
    figure: Figure, comparison: Comparison, rows: pd.DataFrame, names: Mapping[str, str], width: float
) -> None:
    scores, lines = list(rows["score"].unique()), list(rows["name"].unique())
    days = {period: pd.Period(period).to_timestamp().toordinal() for period in sorted(rows["period"].unique())}
    step = min(np.diff(list(days.values())), default=1)
    labels = _wrapped([names[name] for name in lines], 24 if width == WIDE else 34)
    columns = min(len(lines), 3) if width == WIDE else 1
    legend_lines = -(-len(lines) // columns) * max(label.count("\n") + 1 for label in labels.values())
    figure.set_size_inches(width, 0.6 + 2 * len(scores) + 0.19 * legend_lines * bool(lines[0]))
    for axes, score in zip(figure.subplots(len(scores), 1, sharex=True, squeeze=False).flat, scores, strict=True):
        for at, (name, ink, marker) in enumerate(zip(lines, INKS, MARKERS, strict=False)):
            own = rows[(rows["score"] == score) & (rows["name"] == name)]
            places = own["period"].map(days) + 0.3 * step * (at - (len(lines) - 1) / 2) / len(lines)
            axes.vlines(places, own["low"], own["high"], color=ink, alpha=0.45)
            axes.plot(places, own["mean"], f"{marker}-", color=ink, markersize=3.5, linewidth=1)
        axes.set_ylabel(_axis_label(comparison, score).replace(" (", "\n("))
        axes.grid(axis="y", color="#e5e8ed")
    first, *_, last = *days.values(), max(days.values())
    ticks: list[str] = []
    for period, day in days.items():
        if not ticks or day - days[ticks[-1]] >= (last - first) / (6.5 if width == WIDE else 2.5):
            ticks.append(period)
    axes.set_xticks([days[period] for period in ticks], ticks)
    if lines[0]:
        shown = [labels[names[name]] for name in lines]
        figure.legend(axes.get_lines(), shown, loc="outside upper left", ncols=columns, frameon=False)


def _saved(
    comparison: Comparison, rows: pd.DataFrame, names: Mapping[str, str], kind: str, width: float = WIDE
) -> bytes:
    figure = Figure(layout="constrained")
    (_draw_groups if comparison.date_at is None else _draw_periods)(figure, comparison, rows, names, width)
    figure.savefig(file := io.BytesIO(), format=kind, dpi=300, metadata=UNDATED[kind])
    return file.getvalue()


def draw_figures(comparison: Comparison) -> Figures:
    rows, is_cut = _rows(comparison)
    names = {name: name for name in rows["name"]}
    families, missing = fonts_for(map(printable, names))
    # Better a number, which the note explains, than a row of boxes.
    numbered = {name: f"Group {at}" for at, name in enumerate(names, 1) if missing.intersection(name)}
    notes = ["Only the largest groups are drawn."] * is_cut
    if numbered:
        key = "; ".join(f"{number} is {name}" for name, number in numbered.items())
        notes.append(
            f"This machine has no font for some names, so in the PDF and the PNG, {key}. Noto's fonts have them."
        )
    # Only type 3 can hold the outlines of any font, but journals prefer type 42.
    style: Any = STYLE | {"font.family": [*families, "sans-serif"], "pdf.fonttype": 42 if len(families) == 1 else 3}
    with matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        files = {kind: _saved(comparison, rows, names if kind == "svg" else names | numbered, kind) for kind in UNDATED}
        return Figures(files, _saved(comparison, rows, names, "svg", NARROW), notes)
