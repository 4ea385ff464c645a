"""Progress of long work: a bar on a terminal, and now and then a line in a job's log."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
JOB_SECONDS, TERMINAL_SECONDS = 15, 2


class _JobLines:
    """A job's own streams go to its log, while the person waiting watches the terminal. Several jobs share it."""

    def write(self, text: str) -> None:
        for stream in {sys.stderr, sys.__stderr__} if text.strip() else ():
            print(text.strip(), file=stream, flush=True)

    def flush(self) -> None:
        """Each line is flushed as it is written."""


def job_progress(label: str, unit: str, total: int | None = None, done: int = 0) -> Any:
    """A short job prints nothing."""
    timing = {"delay": JOB_SECONDS, "mininterval": JOB_SECONDS, "maxinterval": 10 * JOB_SECONDS}
    layout = {"unit": f" {unit}", "unit_scale": True, "ncols": 0, "leave": False}
    return tqdm(desc=label, total=total, initial=done, file=_JobLines(), **timing, **layout)


def with_progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    """Shown only on a terminal, and only if the work lasts."""
    return tqdm(items, total=total, unit=f" {unit}", delay=TERMINAL_SECONDS, leave=False, disable=None)
