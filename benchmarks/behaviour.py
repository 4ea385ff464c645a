"""The share of the behavioural tests that each model passes. No row of these files trains anything.

python -m benchmarks.behaviour [MODEL]

kinds.tsv has the kinds of input that users report, and behaviour.tsv is in the manner of CheckList (Ribeiro and others
2020). A model that saw no training data wrote both.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import lexitone
from lexitone.resources.labelled_sets import tab_rows
from lexitone.scoring.scorer import Scorer

SAME, WEAK_KIND = 0.15, 0.75


def is_right(scorer: Scorer, text: str, right: str) -> bool:
    """A text with no score counts as neutral and objective."""
    score = scorer.score(text)
    polarity = score.polarity or 0.0
    if right.startswith("same as: "):
        return abs(polarity - (scorer.score(right.removeprefix("same as: ")).polarity or 0.0)) <= SAME
    name, sign, bound = right.split()
    value = {"polarity": polarity, "abs(polarity)": abs(polarity), "subjectivity": score.subjectivity or 0.0}[name]
    return value > float(bound) if sign == ">" else value < float(bound)


def shares_by_kind(scorer: Scorer, path: Path) -> dict[str, float]:
    results = defaultdict(list)
    for row in tab_rows(path):
        results[row["kind"]].append(is_right(scorer, row["text"], row["right"]))
    return {kind: fmean(each) for kind, each in results.items()}


if __name__ == "__main__":
    for model, scorer in (
        ("context model", lexitone.load(next(iter(sys.argv[1:]), None))),
        ("word model", lexitone.load(fast=True)),
    ):
        for name in ("kinds.tsv", "behaviour.tsv"):
            shares = shares_by_kind(scorer, Path(__file__).with_name(name))
            weak = ", ".join(f"{kind} {share:.2f}" for kind, share in shares.items() if share < WEAK_KIND)
            print(f"{model}, {name}: {fmean(shares.values()):.3f}. Weakest: {weak or 'none'}")
