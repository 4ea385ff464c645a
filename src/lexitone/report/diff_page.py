"""The report of `diff`: the largest changes, with quotations from each side."""

from pathlib import Path

from lexitone.io.files import PathLike, write_text
from lexitone.io.templating import render
from lexitone.subjectivity.changes import FDR, MIN_ARTICLES, Changes
from lexitone.text.scripts import runs_right_to_left

SHOWN, NAMED = 20, 5  # In each direction, and in each finding.


def write_diff(changes: Changes, path: PathLike, fdr: float = FDR) -> None:
    found = changes.found(fdr)
    # By the end of the interval that is nearer to zero, so that a rare word's luck does not lead.
    rises, falls = (
        found[found["change"] > 0].sort_values("low", ascending=False),
        found[found["change"] < 0].sort_values("high"),
    )
    sections = {"more": rises, "less": falls}
    shown = [word for rows in sections.values() for word in rows["word"].head(SHOWN)]
    names = [run.corpus for run in changes.runs]
    page = render(
        Path(__file__).parent,
        "diff.html",
        style="report.css",
        names=names if len(set(names)) > 1 else [f"{name} ({side})" for name, side in zip(names, "AB", strict=True)],
        sizes=[(int(run.counts["quoted"].sum()), int(run.counts["total"].sum())) for run in changes.runs],
        sections={name: (len(rows), rows.head(SHOWN).to_dict("records")) for name, rows in sections.items()},
        examples=[run.examples(shown) if shown else {} for run in changes.runs],
        tested=len(changes.table),
        ratio=changes.base_ratio,
        fdr=fdr,
        named=NAMED,
        min_articles=MIN_ARTICLES,
        points=lambda share: f"{100 * share:+.1f}".replace("-", "−"),
        right_to_left=runs_right_to_left,
    )
    write_text(path, page)
