"""The workflow from a corpus to report.html, under each of two revisions of this repository."""

import argparse
import csv
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.measure import SNAKEFILE, Usage, measure

RULES_SHOWN = 8


def install(revision: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", revision], cwd=SNAKEFILE.parent, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", folder / "site", folder], check=True
    )


def slowest_rules(results: Path) -> str:
    seconds: Counter[str] = Counter()
    for path in (results / "benchmarks").rglob("*.tsv"):
        rule = path.relative_to(results / "benchmarks").parts[0].removesuffix(".tsv")
        seconds[rule] += round(float(next(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))["s"]))
    return ", ".join(f"{rule} {each} s" for rule, each in seconds.most_common(RULES_SHOWN))


def run(revision: str, folder: Path, options: argparse.Namespace) -> Usage:
    install(revision, folder)
    os.environ["PYTHONPATH"] = str(folder / "site")
    if options.empty_cache:
        os.environ["LEXITONE_CACHE"] = str(folder / "cache")
    settings = ["--config", *options.config] if options.config else []
    started = time.time()
    usage = measure([sys.executable, "-m", "snakemake", "--cores", options.cores, *settings], folder, options.cores)
    lexicon = (folder / "results" / "lexicon.tsv").stat().st_mtime - started
    print(f"{revision}: {usage}; the lexicon after {lexicon:.0f} s\n  {slowest_rules(folder / 'results')}", flush=True)
    return usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revisions", nargs=2, help="the older and the newer; both use the installed libraries")
    parser.add_argument("--config", nargs="+", help="settings, with absolute paths; none gives what `make run` does")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--empty-cache", action="store_true", help="count the downloads too")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave both runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        old, new = (run(each, folder / f"run-{at}", options) for at, each in enumerate(options.revisions, 1))
    print(f"{old.cpu / new.cpu:.2f} times as fast in CPU time, and {old.wall / new.wall:.2f} on the clock")


if __name__ == "__main__":
    main()
