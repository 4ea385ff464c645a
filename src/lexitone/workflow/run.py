"""What happens once, at the start and the end of a run."""

import os
import shlex
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lexitone.errors import LexitoneError
from lexitone.io.files import write_json
from lexitone.workflow.corpus_plan import CorpusPlan
from lexitone.workflow.job import ERROR_PREFIX, tell

MAIN_RESULTS = """report.html lexicon.tsv expressions.tsv counts.tsv model context-model metrics rankings studies
scored.csv collection""".split()


def _allow_spaces_in_python_path() -> None:
    """Snakemake puts the interpreter's path in shell commands unquoted, so such a path goes on PATH instead."""
    if shlex.quote(sys.executable) != sys.executable:
        os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
        sys.executable = Path(sys.executable).name


class Run:
    def __init__(self, outdir: str, corpus: CorpusPlan) -> None:
        self.out, self.corpus = Path(outdir), corpus
        self.lock = FileLock(self.out / "work" / "run.lock")
        self.started = time.time()

    def start(self) -> None:
        """Take a lock that the system frees when the run dies. Snakemake's own would outlive a killed run."""
        (self.out / "work").mkdir(parents=True, exist_ok=True)
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            raise LexitoneError(f"another run is writing to {self.out}; wait for it, or set another `outdir`") from None
        if self.corpus.bundles:
            write_json(self.corpus.bundle_record, self.corpus.bundles)
        _allow_spaces_in_python_path()

    def succeeded(self) -> None:
        if (summary := self.out / "model-summary.txt").exists() and summary.stat().st_mtime >= self.started:
            for line in summary.read_text("utf-8").splitlines():
                tell(line)
        present = ", ".join(name for name in MAIN_RESULTS if (self.out / name).exists())
        tell(f"The results are in {self.out.resolve()}: {present}")

    def failed(self) -> None:
        """Repeat the causes, which Snakemake's account of the failure has pushed off the screen."""
        causes: set[str] = set()
        for log in (self.out / "logs").rglob("*.log"):
            with suppress(OSError):
                if log.stat().st_mtime >= self.started:
                    causes.update(line for line in log.read_text("utf-8").splitlines() if line.startswith(ERROR_PREFIX))
        print("", *sorted(causes), sep="\n", file=sys.stderr)
