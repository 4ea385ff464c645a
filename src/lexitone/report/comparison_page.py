"""The report of `compare`: a figure for a paper, the tables, and what drives each difference."""

import base64
import io
import warnings
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lexitone.analysis.comparison import NO_GROUP, SCORES, Comparison
from lexitone.analysis.drivers import Drivers
from lexitone.errors import LexitoneError, printable
from lexitone.io.files import PathLike, is_same_file
from lexitone.io.templating import render
from lexitone.report.metric_tables import as_table
from lexitone.scoring.scorer import Scorer

INK = "#0b4f82"
STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "text.parse_math": False,
    "svg.fonttype": "none",  # The browser's fonts know every script.
    "svg.hashsalt": "lexitone",
    "pdf.fonttype": 42,
}
LABELS = {"subjectivity": "Mean subjectivity (0 to 1)", "polarity": "Mean polarity (−1 to 1)"}
MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
MAX_DRAWN_GROUPS, MAX_NAME_CHARACTERS, MAX_TICKS, EXPLAINED_PAIRS = 40, 32, 8, 6


def require_other_file(report: PathLike, *inputs: PathLike | int | None) -> None:
    if any(each is not None and is_same_file(report, each) for each in inputs):
        raise LexitoneError(f"{report} is also an input, which the report would overwrite")


def _short(name: str) -> str:
    name = printable(name)
    return name if len(name) <= MAX_NAME_CHARACTERS else f"{name[: MAX_NAME_CHARACTERS - 1]}…"


def _draw_groups(figure: Figure, groups: pd.DataFrame) -> None:
    sizes = groups.groupby("group", sort=False)["n"].max()
    sizes = sizes[sizes.index.isin(sizes.nlargest(MAX_DRAWN_GROUPS).index)]
    figure.set_size_inches(6.5, 0.8 + 0.3 * len(sizes))
    for axes, score in zip(figure.subplots(1, 2, sharey=True), SCORES, strict=True):
        rows, places = groups[groups["score"] == score].set_index("group").loc[sizes.index], np.arange(len(sizes))
        axes.hlines(places, rows["low"], rows["high"], color=INK)
        axes.plot(rows["mean"], places, "o", color=INK, markersize=5)
        axes.set_yticks(places, [f"{_short(name)} (n = {size:,})" for name, size in sizes.items()])
        axes.set(xlabel=LABELS[score], ylim=(len(sizes) - 0.4, -0.6))
        axes.locator_params(axis="x", nbins=5)
        axes.grid(axis="x", color="#e5e8ed")


def _draw_trend(figure: Figure, groups: pd.DataFrame, by: str) -> None:
    figure.set_size_inches(6.5, 4.2)
    for axes, score in zip(figure.subplots(2, 1, sharex=True), SCORES, strict=True):
        rows = groups[(groups["score"] == score) & (groups["group"] != NO_GROUP)]
        dates = pd.to_datetime([pd.Period(name).start_time for name in rows["group"]])
        axes.vlines(dates, rows["low"], rows["high"], color=INK, alpha=0.45)
        axes.plot(dates, rows["mean"], "o-", color=INK, markersize=3.5, linewidth=1)
        axes.set_ylabel(LABELS[score].replace(" (", "\n("))
        axes.grid(axis="y", color="#e5e8ed")
    step = len(dates) // MAX_TICKS + 1
    axes.set_xticks(dates[::step], rows["group"][::step])
    axes.set_xlabel(_short(by))


def figure_files(comparison: Comparison) -> dict[str, bytes]:
    # A glyph that the bundled font lacks matters only for the PDF and the PNG.
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        figure, files = Figure(layout="constrained"), {}
        if len(comparison.trend):
            _draw_trend(figure, comparison.groups, comparison.by)
        else:
            _draw_groups(figure, comparison.groups)
        for kind, undated in (("svg", {"Date": None}), ("pdf", {"CreationDate": None}), ("png", {})):
            figure.savefig(file := io.BytesIO(), format=kind, dpi=300, metadata=undated)
            files[kind] = file.getvalue()
        return files


def _contrasts(comparison: Comparison, model: Scorer, voice: str | None = None) -> Iterator[dict[str, Any]]:
    """The largest differences; or, over time, the first period against the last."""
    rows = (
        comparison.differences.sort_values("d", key=abs, ascending=False).head(2 * EXPLAINED_PAIRS).to_dict("records")
    )
    for score in SCORES if len(comparison.trend) else ():
        means = comparison.groups.query("score == @score and group != @NO_GROUP and n > 0")
        first, last = means.iloc[0], means.iloc[-1]
        rows.append(
            {
                "first": last["group"],
                "second": first["group"],
                "score": score,
                "difference": last["mean"] - first["mean"],
            }
        )
    if not comparison.sample["text"].str.strip().any():
        return
    drivers = Drivers(
        comparison.sample, sorted({row[side] for row in rows for side in ("first", "second")}), model, voice
    )
    for row in rows:
        higher, lower = (row["first"], row["second"]) if row["difference"] >= 0 else (row["second"], row["first"])
        is_unclear = "low" in row and not row["low"] * row["high"] > 0
        yield row | {
            "higher": higher,
            "lower": lower,
            "is_unclear": is_unclear,
            "sides": drivers.sides(higher, lower, row["score"]),
        }


def comparison_page(comparison: Comparison, model: Scorer, voice: str | None = None) -> str:
    files = figure_files(comparison)
    return render(
        Path(__file__).parent,
        "comparison.html",
        style="report.css",
        parts="parts.html",
        comparison=comparison,
        figures={
            kind: f"data:{MEDIA_TYPES[kind]};base64,{base64.b64encode(data).decode()}" for kind, data in files.items()
        },
        tables={name: as_table(table, readable_cells=False) for name, table in comparison.tables.items() if len(table)},
        contrasts=list(_contrasts(comparison, model, voice)),
        is_cut=comparison.groups["group"].nunique() > MAX_DRAWN_GROUPS and not len(comparison.trend),
        version=version("lexitone"),
    )
