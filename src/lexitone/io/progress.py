"""Progress of long work: a bar on a terminal, and now and then a line in a job's log."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")
JOB_SECONDS, TERMINAL_SECONDS, REFRESH_SECONDS = 15, 2, 0.2
LAYOUTS = "{n:,} {unit} in {elapsed}", "{n:,} {unit} in {elapsed}: {percentage:.0f}% done, {remaining} left"


class _JobLines:
    """A job's own streams go to its log, while the person waiting watches the terminal. Several jobs share it."""

    def write(self, text: str) -> None:
        for stream in {sys.stderr, sys.__stderr__} if text.strip() else ():
            print(text.strip(), file=stream, flush=True)

    def flush(self) -> None:
        """Each line is flushed as it is written."""


def job_progress(label: str, unit: str, total: int | None = None, done: int = 0) -> Any:
    """A short job prints nothing."""
    from tqdm import tqdm

    timing = {"delay": JOB_SECONDS, "mininterval": JOB_SECONDS, "maxinterval": 10 * JOB_SECONDS}
    layout = {"unit": f" {unit}", "unit_scale": True, "ncols": 0, "leave": False}
    return tqdm(desc=label, total=total, initial=done, file=_JobLines(), **timing, **layout)


def with_progress(items: Iterable[Item], unit: str, expected: Callable[[], int | None] | None) -> Iterator[Item]:
    """Shown only if the work lasts. How many are `expected` may become clearer as they come. None shows nothing."""
    return _shown(items, unit, expected) if expected else iter(items)


def _shown(items: Iterable[Item], unit: str, expected: Callable[[], int | None]) -> Iterator[Item]:
    bar, due = None, (started := time.monotonic()) + (TERMINAL_SECONDS if sys.stderr.isatty() else JOB_SECONDS)
    try:
        for count, item in enumerate(items, 1):
            if (now := time.monotonic()) > due:
                from tqdm import tqdm  # Most jobs end sooner, and need not pay for it.

                total = expected()
                bar = tqdm.format_meter(
                    count, total and max(total, count), now - started, bar_format=LAYOUTS[bool(total)], unit=unit
                )
                print(f"\r{bar}\x1b[K" if sys.stderr.isatty() else f"{bar}\n", end="", file=sys.stderr, flush=True)
                due = now + (REFRESH_SECONDS if sys.stderr.isatty() else JOB_SECONDS)
            yield item
    finally:
        if bar and sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
