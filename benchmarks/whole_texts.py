"""Judge the shipped step from sentences to a text on whole texts, beside a plain mean; or learn it again.

python -m benchmarks.whole_texts FOLDER [--learn]     FOLDER holds the three tables named below, at any depth
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import lexitone
from benchmarks.study_jobs import read
from lexitone.learning.stats import auc, rho
from lexitone.resources.labelled_sets import is_held_out_review
from lexitone.scoring.pooling import POOLING, Pooling, pooled_value
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import Score
from lexitone.training.pooling_fit import fit_pooling

TABLES = ("clothing-reviews-en.tsv.xz", "long-reviews.tsv.xz", "hyperpartisan-articles.tsv.xz")
TRAINING_REVIEWS = 3000
STEPS = {"shipped step": POOLING, "plain mean": Pooling(power=0, negative=1)}


def sentence_scores(scorer: Scorer, texts: Sequence[str]) -> list[list[Score]]:
    return [[row.score for row in result.sentences] for result in scorer.results(list(texts))]


def values(texts: Sequence[Sequence[Score]], name: str, pooling: Pooling = POOLING) -> np.ndarray:
    return np.array([pooled_value(text, name, pooling) or 0.0 for text in texts])


def main(folder: Path) -> None:
    clothing, films, articles = (read(next(folder.rglob(name))) for name in TABLES)
    is_held_out = clothing["text"].map(is_held_out_review)
    training, held_out = clothing[~is_held_out].sample(TRAINING_REVIEWS, random_state=0), clothing[is_held_out]
    if "--learn" in sys.argv:
        reviews, cut_off = sentence_scores(lexitone.load(), training["text"]), lexitone.load().model.cut_offs.negative
        print("learnt:", fit_pooling(reviews, list(training["stars"]), cut_off))
        return
    for name, scorer in (("context model", lexitone.load()), ("word model", lexitone.load(fast=True))):
        short, long = sentence_scores(scorer, held_out["text"]), sentence_scores(scorer, films["text"])
        stars = held_out["stars"].to_numpy()
        for step, pooling in STEPS.items():
            found = values(short, "polarity", pooling)
            print(f"{name}, {step}: {len(stars)} clothing reviews, rho {rho(stars, found):.3f};", end=" ")
            print(
                f"one and two stars negative {np.mean(found[stars <= 2] < scorer.model.cut_offs.negative):.2f};",
                end=" ",
            )
            films_rho = rho(films["rating"].to_numpy(), values(long, "polarity", pooling))
            print(f"{len(long)} film reviews, rho {films_rho:.3f}")
        found, is_partisan = values(sentence_scores(scorer, articles["text"]), "subjectivity"), articles["label"] == 1
        print(f"{name}: subjectivity of {len(found)} articles, AUC {auc(found[is_partisan], found[~is_partisan]):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
