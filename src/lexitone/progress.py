"""Progress lines for long jobs."""

import sys
import time

INTERVAL_SECONDS = 15


class Progress:
    """Prints at most one line per interval, so a short job prints none."""

    def __init__(self, label: str, unit: str, total: int = 0) -> None:
        self.label, self.unit, self.total = label, unit, total
        self.done = 0
        self.shown = time.monotonic()

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        if time.monotonic() - self.shown >= INTERVAL_SECONDS:
            self.shown = time.monotonic()
            share = f" ({self.done / self.total:.0%})" if self.total else ""
            line = f"{self.label}: {self.done:,} {self.unit}{share}"
            # A job's own streams go to its log; the person waiting watches the terminal.
            for stream in {sys.stderr, sys.__stderr__}:
                print(line, file=stream, flush=True)
