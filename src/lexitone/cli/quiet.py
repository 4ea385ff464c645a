"""Run Snakemake with its progress on the screen, and its long account in its own log."""

import re
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Sequence

from tqdm import tqdm

from lexitone.errors import LexitoneError
from lexitone.workflow.job import ERROR_PREFIX, NOTE_PREFIX

STEPS = re.compile(r"(\d+) of (\d+) steps")
RULE = re.compile(r"(?:local)?(?:rule|checkpoint) (\w+):")
JOB_PROGRESS = re.compile(r".{1,200}\[\d[\d:]+[<,].*\]")
LOG = re.compile(r"Complete log\(s\): (.*)")
UP_TO_DATE = "Nothing to be done"
TAIL_LINES, LINES_IN_A_PIPE = 25, 10


class _Display:
    """A bar on a terminal; elsewhere, a line for each tenth of the work."""

    def __init__(self) -> None:
        self.bar = tqdm(
            desc="planning", disable=None, leave=False, bar_format="{n}/{total} steps |{bar:20}| {elapsed} {desc}"
        )
        self.rule, self.tenths = "", 0

    def follow(self, line: str) -> None:
        if started := RULE.match(line):
            self.rule = started[1].replace("_", " ")
            self.bar.set_description_str(self.rule)
        elif steps := STEPS.match(line):
            done, total = map(int, steps.groups())
            self.bar.total, self.bar.n = total, done
            self.bar.refresh()
            if self.bar.disable and done * LINES_IN_A_PIPE // total > self.tenths:
                self.tenths = done * LINES_IN_A_PIPE // total
                print(f"{done} of {total} steps done", file=sys.stderr, flush=True)
        elif JOB_PROGRESS.fullmatch(line):
            self.bar.set_description_str(line)


def run_quietly(command: Sequence[str]) -> None:
    display, tail, causes, log = _Display(), deque[str](maxlen=TAIL_LINES), dict[str, None](), ""
    stopped = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        # The terminal sends Ctrl-C to Snakemake too, which needs time to stop its jobs.
        signal.signal(signal.SIGINT, lambda *_: stopped.append(True))
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        for line in map(str.rstrip, process.stdout or ()):
            tail.append(line)
            display.follow(line)
            if line.startswith(ERROR_PREFIX):
                causes[line.removeprefix(ERROR_PREFIX)] = None
            elif line.startswith((NOTE_PREFIX, UP_TO_DATE)):
                tqdm.write(line.removeprefix(NOTE_PREFIX))
            elif found := LOG.match(line):
                log = found[1]
    display.bar.close()
    if stopped and process.returncode:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise KeyboardInterrupt
    if process.returncode:
        if log:
            print(f"The full log is in {log}", file=sys.stderr)
        *others, last = causes or ["Snakemake failed; --verbose shows all that it printed"]
        print(
            *([ERROR_PREFIX + cause for cause in others] if causes else tail),
            sep="\n",
            end="\n" * bool(others or not causes),
            file=sys.stderr,
        )
        raise LexitoneError(last)
