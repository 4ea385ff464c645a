"""The time and memory of every command and Python call that reads texts, on a few rows and on many.

python -m benchmarks.interface_speed DATA [--rows 10 100000] [--fast] [--only NAME ...] [--threads N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import lexitone
from benchmarks.measure import measure
from benchmarks.real_texts import mixed_table

LABELS = "label='label', score='polarity'"
# Each job as a command, and as a call. Both read the same file.
JOBS = {
    "score": ("score --input a.csv", "model.score_many(read_csv('a.csv')['text'])"),
    "score, a call for each text": ("", "list(map(model.score, read_csv('a.csv')['text']))"),
    "score --by-sentence": ("score --input a.csv --by-sentence", ""),
    "score --explain": ("score --input a.csv --explain", "list(map(model.explain, read_csv('a.csv')['text']))"),
    "score --format html": ("score --input a.csv --format html", "lexitone.highlight(read_csv('a.csv'), model).html"),
    "score --documents": ("score --documents drafts", "lexitone.score_documents('drafts', model)"),
    "sample": (
        "sample --input a.csv --size 10 --score polarity --output labels",
        "lexitone.sample('a.csv', 10, 'polarity')",
    ),
    "compare": (
        "compare --input a.csv --by kind --by date --report a.html",
        "lexitone.compare('a.csv', ['kind', 'date'], model=model, report='a.html')",
    ),
    "evaluate": (
        "evaluate --input a.csv --label label --score polarity",
        f"lexitone.evaluate('a.csv', {LABELS}, model=model)",
    ),
    "fit": (
        "fit --input a.csv --label label --score polarity --output fitted",
        f"lexitone.fit('a.csv', {LABELS}, output='refitted', model=model)",
    ),
    "aspects --targets": (
        "aspects --input a.csv --targets list.txt",
        "lexitone.aspects('a.csv', targets='list.txt', model=model)",
    ),
    "aspects --aspect": ("aspects --input a.csv --aspect target", "lexitone.aspects('a.csv', 'target', model=model)"),
    "aspects": ("aspects --input a.csv", "lexitone.aspects('a.csv', model=model)"),
    "check": ("check drafts", "lexitone.check('drafts', model=model)"),
    "lookup": ("lookup " + "legendary " * 10, "lexitone.lookup(read_csv('a.csv')['target'].dropna()[:1000])"),
}
NEED_CONTEXT, NEED_NO_MODEL = ("aspects", "check"), ("sample", "lookup")
PARAGRAPHS, MIN_FITTED = 100, 50


def write_inputs(data: Path, rows: int, folder: Path) -> None:
    table = mixed_table(data, rows)
    table.to_csv(folder / "a.csv", index=False)
    (folder / "list.txt").write_text("food\nservice\nCongress\npresident\n")
    (folder / "drafts").mkdir()
    for start in range(0, rows, PARAGRAPHS):
        (folder / "drafts" / f"{start}.md").write_text("\n\n".join(table["text"][start : start + PARAGRAPHS]), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, nargs="+", default=[10, 100_000])
    parser.add_argument("--fast", action="store_true", help="the word model, which shows the cost of all the rest")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--no-calls", action="store_true", help="only the commands")
    options = parser.parse_args()
    lexitone.load(fast=True).score_many([f"The first run compiles kernel {at}." for at in range(20_000)])
    start = f"import lexitone; from pandas import read_csv; model = lexitone.load(fast={options.fast})"
    for rows in options.rows:
        with tempfile.TemporaryDirectory() as folder:
            write_inputs(options.data, rows, Path(folder))
            for name in options.only:
                if (options.fast and name in NEED_CONTEXT) or (name == "fit" and rows < MIN_FITTED):
                    continue
                command, call = JOBS[name]
                fast = ["--fast"] * (options.fast and name not in NEED_NO_MODEL)
                ways = {
                    "command": command and ["-m", "lexitone", *command.split(), *fast],
                    "call": not options.no_calls and call and ["-c", f"{start}; {call}"],
                }
                for way, arguments in ways.items():
                    if isinstance(arguments, list):
                        usage = measure(
                            [sys.executable, *arguments], Path(folder), options.threads, may_exit=name == "check"
                        )
                        print(f"{name}, {rows:,} rows, {way}: {usage}", flush=True)


if __name__ == "__main__":
    main()
