"""The time and memory of `sample` and `compare` on stored scores, at two sizes.

python -m benchmarks.comparison_speed
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import measure

SIZES = (100_000, 1_000_000)
GROUPS = ["--by", "outlet", "--by", "time", "--score", "polarity"]


def write_table(path: Path, size: int) -> None:
    """Every row has its own time and text, and one in a thousand has a label."""
    chance = np.random.default_rng(0)
    with path.open("w") as file:
        print("outlet,article,time,text,polarity,label", file=file)
        for row in range(size):
            time, score = (
                np.datetime64("2023-01-01") + np.timedelta64(row * 6 * 10**7 // size, "s"),
                chance.uniform(-1, 1),
            )
            label = "" if row % 997 else round(score)
            print(f"o{row % 5},{row // 20},{time}Z,It was the day of order {row}.,{score:.4f},{label}", file=file)


if __name__ == "__main__":
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_table(Path(folder, "in.csv"), size)
            for name, *options in (
                ["sample", "--size", "1000", "--output", "labels"],
                ["compare", "--cluster", "article", "--label", "label", "--report", "out.html"],
            ):
                command = [sys.executable, "-m", "lexitone", name, "--input", "in.csv", *GROUPS, *options]
                print(f"{name}, {size:,} rows: {measure(command, Path(folder))}", flush=True)
