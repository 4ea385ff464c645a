"""A column of dates, cut into periods."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexitone.errors import LexitoneError

DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    r"|(?:[a-z]{3,9},? )?(?:\d\d?(?:st|nd|rd|th)?[ -])?[a-z]{3,9}\.?[ -](?:\d\d?(?:st|nd|rd|th)?,? )?\d{4})"
    r"(?:[ T,].*\d:\d\d.*)?",
    re.IGNORECASE,
)
DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.]\d")
YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
MAX_PERIODS = 40
DATE_SHARE = 0.8  # With this many dates in a column, a cell that is none is a slip.


class Periods(NamedTuple):
    labels: dict[str, str]  # The period of each distinct cell.
    years: dict[str, float]  # Each distinct cell's date, as a number of years.


def _is_day_first(cells: list[str], given: bool | None) -> bool:
    found = [match for cell in cells if (match := DAY_AND_MONTH.match(cell))]
    if given is not None or not found:
        return bool(given)
    if any(int(match[1]) > 12 or match[2] == "." for match in found):
        return True
    if any(int(match[3]) > 12 for match in found) or all(int(match[1]) == int(match[3]) for match in found):
        return False
    example = next(match.string for match in found if int(match[1]) != int(match[3]))
    raise LexitoneError(f"does {example} start with the day or the month? Add --day-first or --month-first")


def find_periods(cells: list[str], period: str | None, day_first: bool | None) -> Periods | None:
    """None if the distinct, non-empty `cells` are not dates. With no `period`, the finest that gives few enough."""
    if cells and all(map(YEAR.fullmatch, cells)):
        return Periods({cell: cell for cell in cells}, {cell: int(cell) + 0.5 for cell in cells})
    if not cells or np.mean([bool(DATE.fullmatch(cell)) for cell in cells]) < DATE_SHARE:
        if period:
            raise LexitoneError(f"--period needs a column of dates, and this one holds '{next(iter(cells), '')}'")
        return None
    written = pd.Series(cells)
    starts_with_day = written.str.match(DAY_AND_MONTH.pattern) & _is_day_first(cells, day_first)
    parts = [
        pd.to_datetime(part, format="mixed", dayfirst=bool(is_day_first), errors="coerce", utc=True)
        for is_day_first, part in written.groupby(starts_with_day)
    ]
    dates = pd.concat(parts).sort_index().dt.tz_localize(None)
    if dates.isna().mean() > 1 - DATE_SHARE and not period:
        return None  # Such as "Fall 2023".
    if dates.isna().any():
        raise LexitoneError(f"'{written[dates.isna()].iloc[0]}' is not a date, in a column of dates")
    spans = {
        name: dates.max().to_period(code).ordinal - dates.min().to_period(code).ordinal
        for name, code in PERIODS.items()
    }
    finest = "month" if (dates.dt.day == 1).all() else "day"
    fitting = (name for name in list(PERIODS)[list(PERIODS).index(finest) :] if spans[name] < MAX_PERIODS)
    chosen = dates.dt.to_period(PERIODS[period or next(fitting, "year")])
    labels = chosen.astype(str).str.split("/").str[0]  # A week goes by its Monday.
    years = dates.dt.year + (dates.dt.dayofyear - 0.5) / 365.25
    return Periods(dict(zip(cells, labels, strict=True)), dict(zip(cells, years, strict=True)))
