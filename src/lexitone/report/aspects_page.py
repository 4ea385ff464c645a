"""The report of `aspects`: what is liked and disliked, with intervals and examples."""

from math import isnan
from pathlib import Path

from lexitone.analysis.aspects import Aspects, Summary
from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike, require_no_input, write_text
from lexitone.io.templating import render
from lexitone.text.scripts import runs_right_to_left

SHOWN_ASPECTS, SHOWN_GROUPS, NAMED = 15, 24, 5  # In each section, for each aspect, and in each finding.


def require_page(report: PathLike, *inputs: PathLike | int | None) -> None:
    require_no_input(report, inputs)
    if Path(report).suffix.lower() not in (".html", ".htm") or Path(report).is_dir():
        raise LexitoneError(f"{report}: this report is a .html page")


def _verdict(summary: Summary) -> str:
    if isnan(summary.low):
        return "few"
    return "liked" if summary.low > 0 else "disliked" if summary.high < 0 else "unclear"


def _signed(value: float) -> str:
    return "" if isnan(value) else f"{value:+.2f}".replace("-", "−")


def write_aspects(found: Aspects, path: PathLike) -> None:
    sections: dict[str, list[Summary]] = {name: [] for name in ("disliked", "liked", "unclear", "few")}
    for summary in found.overall:
        sections[_verdict(summary)].append(summary)
    complaints = sorted(found.overall, key=lambda each: -each.tones["negative"])[:NAMED]
    page = render(
        Path(__file__).parent,
        "aspects.html",
        style="report.css",
        found=found,
        sections=sections,
        complaints=[each for each in complaints if each.tones["negative"]],
        most=len(found.overall) if found.are_listed else SHOWN_ASPECTS,
        most_groups=SHOWN_GROUPS,
        named=NAMED,
        signed=_signed,
        verdict=_verdict,
        right_to_left=runs_right_to_left,
    )
    write_text(path, page)
