"""What happens once, at the start and the end of a run."""

import os
import shlex
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lexitone.errors import LexitoneError
from lexitone.io.files import write_json
from lexitone.workflow.corpus_plan import CorpusPlan
from lexitone.workflow.job import ERROR_PREFIX, one_line_errors, tell

MAIN_RESULTS = """report.html lexicon.tsv expressions.tsv counts.tsv model context-model metrics rankings studies
scored.csv collection quotations.tsv diff.tsv diff.html""".split()
JobSettings = Callable[[Any], dict[str, Any]]


def _allow_spaces_in_python_path() -> None:
    """Snakemake puts the interpreter's path in shell commands unquoted, so such a path goes on PATH instead."""
    if shlex.quote(sys.executable) != sys.executable:
        os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
        sys.executable = Path(sys.executable).name


class Run:
    def __init__(self, outdir: str, corpus: CorpusPlan, workflow: Any) -> None:
        """`workflow` is Snakemake's."""
        self.out, self.corpus, self.workflow = Path(outdir), corpus, workflow
        self.lock = FileLock(self.out / "work" / "run.lock", thread_local=False)
        self.started = time.time()

    def starting(self, step: Callable[..., JobSettings]) -> Callable[..., JobSettings]:
        """Start when the first job is planned, since Snakemake never calls a module's `onstart`."""

        def watched_step(script: str, **values: Any) -> JobSettings:
            settings = step(script, **values)

            def watched(wildcards: Any) -> dict[str, Any]:
                is_real = self.workflow.is_main_process and self.workflow.executor_plugin and not self.workflow.dryrun
                if is_real and not self.lock.is_locked:
                    with one_line_errors():
                        self._start()
                return settings(wildcards)

            return watched

        return watched_step

    def _start(self) -> None:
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
        # Whatever else lies there may be from other settings.
        made = [Path(file) for job in self.workflow.dag.jobs for file in job.output]
        current = {file.relative_to(self.out).parts[0] for file in made if file.is_relative_to(self.out)}
        current |= {"studies"} if any(file.suffix == ".drawn" for file in made) else set()
        present = ", ".join(name for name in MAIN_RESULTS if name in current)
        tell(f"The results are in {self.out.resolve()}: {present}")

    def failed(self) -> None:
        """Repeat the causes, which Snakemake's account of the failure has pushed off the screen."""
        causes: set[str] = set()
        for log in (self.out / "logs").rglob("*.log"):
            with suppress(OSError):
                if log.stat().st_mtime >= self.started:
                    causes.update(line for line in log.read_text("utf-8").splitlines() if line.startswith(ERROR_PREFIX))
        print("", *sorted(causes), sep="\n", file=sys.stderr)
