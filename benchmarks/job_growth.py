"""The time and memory of `aspects`, `check` and the highlights, on real text and on ten times as much.

python -m benchmarks.job_growth FOLDER     FOLDER holds basil.tsv
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.study_jobs import read

SENTENCES = 300
JOBS = {
    "score": "score --input a.txt --lines",
    "score --explain": "score --input a.txt --lines --explain",
    "highlights": "score --input a.txt --lines --format html",
    "aspects --report": "aspects --input a.txt --lines --report a.html",
    "aspects --targets, one long text": "aspects --input one.txt --lines --targets list.txt",
    "check": "check a.md",
}


def cost(command: str, folder: str) -> str:
    arguments = [sys.executable, "-m", "lexitone", *command.split()]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != command.startswith("check"):
        sys.exit(f"lexitone {command} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s and {usage.ru_maxrss // 1024} MB"


def main(sentences: list[str]) -> None:
    for size in (SENTENCES, 10 * SENTENCES):
        with tempfile.TemporaryDirectory() as folder:
            for name, joint in (("a.txt", "\n"), ("one.txt", " "), ("a.md", "\n\n")):
                Path(folder, name).write_text(joint.join(sentences[:size]), encoding="utf-8")
            Path(folder, "list.txt").write_text("Trump\nObama\nRepublicans\nDemocrats\n", encoding="utf-8")
            for name, command in JOBS.items():
                print(f"{name}, {size:,} sentences: {cost(command, folder)}", flush=True)


if __name__ == "__main__":
    main(list(read(Path(sys.argv[1]) / "basil.tsv")["text"]))
