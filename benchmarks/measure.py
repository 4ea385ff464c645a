"""Run a command, and report what it and all its child processes used."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SNAKEFILE = Path(__file__).parents[1] / "Snakefile"


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # The peak of the largest single process; never less than that of the one that measures.

    def __str__(self) -> str:
        return f"{self.cpu:.1f} CPU s, {self.wall:.1f} s on the clock, {self.megabytes:.0f} MB"


def measure(
    command: Sequence[object], folder: Path | None = None, cores: int | None = None, may_exit: bool = False
) -> Usage:
    """The command can use no more than `cores`, whatever threads it starts. `may_exit` allows the status 1."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryFile() as log:
        started = time.monotonic()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=log,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, used = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, may_exit):
            log.seek(0)
            sys.exit(log.read().decode()[-3000:])
        return Usage(used.ru_utime + used.ru_stime, time.monotonic() - started, used.ru_maxrss / 1024)


def count_words(corpus: Path, cores: int) -> Usage:
    """Raw articles to counts.tsv in an empty folder, with Snakemake's start-up."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE, "--cores", cores, "counts"]
        return measure([*command, "--config", f"corpus={corpus.resolve()}"], Path(folder), cores)
