"""Find the context model's sharpening and cut-offs on development rows. training/finishing.py holds the results.

python -m benchmarks.choices FOLDER     FOLDER holds the tables named below, at any depth
"""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np

import lexitone
from benchmarks.study_jobs import read
from lexitone.learning.stats import CUT_OFF_STEPS, calibration_error, macro_f1
from lexitone.scoring.scores import CHANCES

SETS, ROWS = ("tweeteval.tsv", "phrasebank-half.tsv", "umsab.tsv"), 1200
# Few of the restaurants' targets are neutral, and many of MAMS's are.
TARGET_SETS = {"aspects-restaurants.tsv": ("train", "aspect"), "target-mams.tsv.xz": ("dev", "target")}
FACTORS = (0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4)
BANDS = [(-step, step) for step in CUT_OFF_STEPS]


def sharpened(chances: np.ndarray, factor: float) -> np.ndarray:
    return np.asarray(chances**factor / (chances**factor).sum(axis=1, keepdims=True))


def tones(polarities: np.ndarray, band: tuple[float, float]) -> np.ndarray:
    return (polarities > band[1]) * 1 - (polarities < band[0])


def main(folder: Path) -> None:
    model, found = lexitone.load(), []
    for name in SETS:
        rows = read(next(folder.rglob(name))).query("split == 'dev'").sample(ROWS, random_state=0)
        chances = model.score_frame(rows["text"], probabilities=True)[list(CHANCES)].fillna(1 / 3)
        found.append((rows["label"].to_numpy(), chances.to_numpy()))
    for factor in FACTORS:
        errors = [calibration_error(truth, sharpened(each, factor)) for truth, each in found]
        print(f"{factor} times the present sharpening: calibration errors", *(f"{error:.3f}" for error in errors))
    best = max(BANDS, key=lambda band: fmean(macro_f1(truth, tones(p[:, 2] - p[:, 0], band)) for truth, p in found))
    print("cut-offs:", best)
    judged = []
    for name, (split, column) in TARGET_SETS.items():
        rows = read(next(folder.rglob(name)))
        rows = rows[rows["split"] == split]
        towards = lexitone.aspects(rows[["text", column]], column, "text")["polarity"].fillna(0)
        judged.append((rows["label"].to_numpy(), towards.to_numpy()))
    print("for targets:", max(BANDS, key=lambda band: sum(np.sum(tones(p, band) == truth) for truth, p in judged)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
