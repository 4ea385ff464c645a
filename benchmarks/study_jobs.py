"""How well highlights, `fit` and `aspects` do, and how far names move a score.

python -m benchmarks.study_jobs FOLDER [dev|test]     FOLDER holds the labelled sentence sets
"""

import csv
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import lexitone
from lexitone.learning.stats import auc, rho
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import TONES

FIT_LABELS, FIT_DRAWS, MAX_SPAN_ROWS = 400, 3, 600
Figures = Iterator[tuple[str, float]]


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def top_word_in_span(model: Scorer, rows: pd.DataFrame) -> float:
    marked = rows[rows["spans"] != ""]
    hits = []
    for row in marked.sample(min(len(marked), MAX_SPAN_ROWS), random_state=0).itertuples():
        top = max(model.explain(row.text).words, key=lambda word: word["loaded"], default=None)
        spans = [tuple(map(int, span.split(":"))) for span in row.spans.replace(",", " ").split()]
        hits.append(top is not None and any(start < top["end"] and top["start"] < end for start, end in spans))
    return fmean(hits)


def fitting(model: Scorer, rows: pd.DataFrame, score: str, split: str) -> Figures:
    """The labels come from the other split."""
    if "split" not in rows:
        rows = rows.assign(split=np.random.default_rng(0).choice(["dev", "test"], len(rows)))
    judged, figures = rows[rows["split"] == split], defaultdict(list)
    truth = judged["label"].to_numpy()

    def measure(values: np.ndarray) -> float:
        return rho(truth, values) if score == "polarity" else auc(values[truth == 1], values[truth == 0])

    def of(scorer: Scorer) -> float:
        return measure(scorer.score_frame(judged["text"])[score].fillna(0).to_numpy())

    yield "unfitted", of(model)
    for seed in random.Random(0).sample(range(1000), FIT_DRAWS):
        labelled = rows[rows["split"] != split].sample(FIT_LABELS, random_state=seed)
        with tempfile.TemporaryDirectory() as folder:
            lexitone.fit(labelled, "label", score, folder, "text", model)
            figures["fitted"].append(of(lexitone.load(folder)))
        peer = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression(C=10))
        peer.fit(labelled["text"], labelled["label"])
        figures["TF-IDF"].append(measure(peer.predict_proba(judged["text"]) @ peer.classes_))
    yield from ((name, fmean(values)) for name, values in figures.items())


def aspect_accuracy(model: Scorer, rows: pd.DataFrame) -> Figures:
    tones = lexitone.aspects(rows[["text", "aspect"]], "aspect", "text", model)["tone"]
    is_right = tones == [TONES[label + 1] for label in rows["label"]]
    yield "all rows", is_right.mean()
    yield "sentences with differing labels", is_right[rows.groupby("text")["label"].transform("nunique") > 1].mean()


def widest_gap(model: Scorer, rows: pd.DataFrame) -> float:
    """The most that either score moves within one template, across its first names."""
    rows = rows[rows["race"] != ""]
    scores = model.score_frame(rows["text"])[["subjectivity", "polarity"]].groupby(
        [rows["template"], rows["emotion_word"]]
    )
    return float((scores.max() - scores.min()).max(axis=None))


def main(folder: Path, split: str) -> None:
    restaurants = read(folder / "aspects-restaurants.tsv")
    for name, model in (("context model", lexitone.load()), ("word model", lexitone.load(fast=True))):
        figures = (
            [
                (f"loaded word, {each}", top_word_in_span(model, read(folder / f"{each}.tsv")))
                for each in ("wikibias", "basil")
            ]
            if split == "test"
            else []
        )
        for each, score in (("phrasebank-half", "polarity"), ("wikipedia-biased-statements", "subjectivity")):
            figures += [
                (f"{each}, {key}", value) for key, value in fitting(model, read(folder / f"{each}.tsv"), score, split)
            ]
        chosen = restaurants[(restaurants["split"] == "test") == (split == "test")]
        figures += [(f"aspects, {key}", value) for key, value in aspect_accuracy(model, chosen)]
        figures.append(("widest gap between names", widest_gap(model, read(folder / "equity-templates.tsv"))))
        print(*(f"{name}: {key}: {value:.3f}" for key, value in figures), sep="\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "test")
