"""How often corrected intervals hold the mean that people gave all the rows, with 300 of their labels.

python -m benchmarks.coverage FOLDER [--fast]     FOLDER holds tweeteval.tsv and basil.tsv
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

import lexitone
from benchmarks.study_jobs import read
from lexitone.analysis.estimators import Corrector, Estimator
from lexitone.analysis.labels import Labels
from lexitone.analysis.row_labels import RowLabels
from lexitone.analysis.scored_texts import SCALES
from lexitone.scoring.scorer import Scorer

LABELS, DRAWS = 300, 2000


class Coverage(NamedTuple):
    held: float
    width: float  # Over that of our interval on the labels alone.
    student_width: float  # Over that of Student's plain interval on the labels alone.
    worth: float  # In labels.
    uncorrected: float  # How often the model's own interval on as many rows holds.


def simulate(
    rows: pd.DataFrame, score: str, scorer: Scorer, cluster: str | None = None, draws: int = DRAWS
) -> Coverage:
    rows = rows.assign(score=scorer.score_frame(rows["text"])[score]).dropna(subset="score")
    scores, truth, everyone = rows["score"].to_numpy(), rows["label"].to_numpy(float), np.arange(len(rows))
    units, chance, found = pd.factorize(rows[cluster])[0] if cluster else everyone, np.random.default_rng(0), []
    for _ in range(draws):
        chosen = chance.choice(len(rows), LABELS, replace=False)
        given = RowLabels(chosen, Labels(truth[chosen], score, False, SCALES[score]), np.ones(LABELS), "")
        corrector, plain = Corrector(scores, units, given), Estimator(scores, units, SCALES[score]).estimate(chosen)
        both = corrector.both(everyone)
        assert plain and both
        (low, high), (plain_low, plain_high) = both[0].interval(), plain.interval()
        alone = 2 * stats.t.ppf(0.975, LABELS - 1) * stats.sem(truth[chosen])
        found.append(
            (
                low <= truth.mean() <= high,
                (high - low) / np.ptp(both[1].interval()),
                (high - low) / alone,
                corrector.worth(everyone),
                plain_low <= truth.mean() <= plain_high,
            )
        )
    return Coverage(*np.mean(found, axis=0).round(3).tolist())


def tweets(folder: Path) -> pd.DataFrame:
    return read(folder / "tweeteval.tsv").query("split == 'test'")


def news(folder: Path) -> pd.DataFrame:
    """A sentence is biased if it has a span."""
    return read(folder / "basil.tsv").assign(label=lambda rows: rows["spans"] != "")


if __name__ == "__main__":
    model, place = lexitone.load(fast="--fast" in sys.argv), Path(sys.argv[1])
    print("TweetEval:", simulate(tweets(place), "polarity", model))
    print("BASIL:", simulate(news(place), "subjectivity", model))
    print("BASIL by article:", simulate(news(place), "subjectivity", model, "article"))
