"""What happens once, at the start and the end of a run."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lexitone.errors import LexitoneError
from lexitone.files import read_json
from lexitone.workflow.job import ERROR_PREFIX

MAIN_RESULTS = ("report.html", "lexicon.tsv", "counts.tsv", "model", "metrics", "rankings", "studies", "scored.csv")


class Run:
    def __init__(self, outdir: str) -> None:
        self.out = Path(outdir)
        self.lock = FileLock(self.out / "work" / "run.lock")
        self.started = time.time()

    def start(self) -> None:
        """Take a lock that the system frees when the run dies. Snakemake's own would outlive a killed run."""
        (self.out / "work").mkdir(parents=True, exist_ok=True)
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            raise LexitoneError(f"another run is writing to {self.out}; wait for it, or set another `outdir`") from None

    def succeeded(self) -> None:
        present = ", ".join(name for name in MAIN_RESULTS if (self.out / name).exists())
        with suppress(OSError):
            if warning := read_json(self.out / "work" / "corpus.json")["warning"]:
                print(f"\nlexitone: warning: {warning}", file=sys.stderr)
        print(f"\nThe results are in {self.out.resolve()}: {present}\n", file=sys.stderr)

    def failed(self) -> None:
        """Repeat the causes, which Snakemake's account of the failure has pushed off the screen."""
        causes: set[str] = set()
        for log in (self.out / "logs").rglob("*.log"):
            with suppress(OSError):
                if log.stat().st_mtime >= self.started:
                    causes.update(line for line in log.read_text("utf-8").splitlines() if line.startswith(ERROR_PREFIX))
        print("", *sorted(causes), sep="\n", file=sys.stderr)
