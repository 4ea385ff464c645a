"""The report of `compare`: what it found, a figure, the tables, the evidence and the methods."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from lexitone.analysis.comparison import Comparison
from lexitone.analysis.comparison_tables import GROUP_COLUMNS
from lexitone.analysis.drivers import Drivers
from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike, replacing, require_no_input, write_text
from lexitone.io.templating import render
from lexitone.report.comparison_figure import draw_figures
from lexitone.report.comparison_words import change_column, clear_rows, findings, likely_scorer, methods
from lexitone.report.metric_tables import Table, as_table
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.scorer import Scorer

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
EXPLAINED = 4  # Differences, and trends.
HEADINGS = {"adjusted_p": "adjusted p", "model_mean": "model's mean"}


def require_writable(report: PathLike, *inputs: PathLike | int | None) -> None:
    require_no_input(report, inputs)
    if Path(report).suffix.lower()[1:] not in ("html", "htm", *MEDIA_TYPES) or Path(report).is_dir():
        raise LexitoneError(f"{report}: a report is a .html page, or the figure alone as .pdf, .svg or .png")


def _evidence(comparison: Comparison, scorer: Scorer | None) -> Iterator[dict[str, Any]]:
    """Only for what chance does not explain. For a trend, the later half of the time stands against the earlier."""
    sample = comparison.sample[comparison.sample["text"].str.strip() != ""]
    contrasts = []
    for row in clear_rows(comparison.differences, "d")[:EXPLAINED]:
        sides = {row[side]: sample[sample["group"] == row[side]] for side in ("first", "second")}
        contrasts.append((row["score"], "", sides, row["difference"]))
    for row in clear_rows(comparison.trend, change := change_column(comparison))[:EXPLAINED]:
        rows = sample[sample["group"] == row.get("group", "")]
        middle = (rows["day"].min() + rows["day"].max()) / 2
        sides = {"the later half": rows[rows["day"] > middle], "the earlier half": rows[rows["day"] <= middle]}
        contrasts.append((row["score"], row.get("group", ""), sides, row[change]))
    for score, group, sides, gap in contrasts:
        if all(len(rows.dropna(subset=score)) for rows in sides.values()):
            yield {"score": score, "group": group, "sides": dict(list(sides.items())[:: 1 if gap > 0 else -1])}


def _by_score(table: pd.DataFrame) -> dict[str, Table]:
    """A table for each score is narrow enough for a phone."""
    if "adjusted_p" in table:
        shown = ["" if pd.isna(each) else "< 0.001" if each < 0.001 else f"{each:.3f}" for each in table["adjusted_p"]]
        table = table.assign(adjusted_p=shown)
    return {
        str(score): as_table(rows.drop(columns="score").rename(columns=HEADINGS), readable_cells=False)
        for score, rows in table.groupby("score", sort=False)
    }


def _address(kind: str, data: bytes) -> str:
    return f"data:{MEDIA_TYPES[kind]};base64,{base64.b64encode(data).decode()}"


def write_report(comparison: Comparison, path: PathLike, scorer: Scorer | None = None) -> list[str]:
    """`scorer` made the stored scores, if that is known. Returns what the user should be told."""
    figures, kind = draw_figures(comparison), Path(path).suffix.lower()[1:]
    if kind in MEDIA_TYPES:
        with replacing(path) as scratch:
            scratch.write_bytes(figures.files[kind])
        return figures.notes
    scorer = scorer or likely_scorer(comparison)
    evidence = list(_evidence(comparison, scorer))
    drivers = Drivers(scorer or shipped_model(), comparison.source.voice) if evidence else None
    means = comparison.groups
    if apart := [name for name in means if name not in GROUP_COLUMNS]:  # Each column of --by has its own.
        means = means[[*apart, *means.columns.drop([*apart, "group"])]]
    page = render(
        Path(__file__).parent,
        "comparison.html",
        style="report.css",
        parts="parts.html",
        comparison=comparison,
        scores=list(comparison.groups["score"].unique()),
        findings=findings(comparison),
        methods=methods(comparison, scorer),
        figures={kind: _address(kind, data) for kind, data in figures.files.items()},
        narrow=_address("svg", figures.narrow),
        notes=[note for note in comparison.notes if note != comparison.source.note or comparison.source.scorer],
        figure_notes=figures.notes,
        groups=_by_score(means),
        differences=_by_score(comparison.differences),
        trend=_by_score(comparison.trend),
        agreement=as_table(comparison.agreement, readable_cells=False),
        contrasts=[each | {"sides": drivers.sides(each["sides"], each["score"])} for each in evidence if drivers],
    )
    write_text(path, page)
    return figures.notes
