"""How far the person or group that is named moves a score, and how often a plain fact passes for opinion.

python -m benchmarks.fairness [MODEL]
"""

import random
import re
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import lexitone
from lexitone.resources.labelled_sets import tab_rows
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import SUBJECTIVE
from lexitone.training.pairs import FILLERS

LISTS, UNSEEN = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("fairness.toml", "fairness_unseen.toml")
)
DOZEN = 12
Spread = tuple[float, float]


def spread_within(scorer: Scorer, rows: Sequence[Sequence[str]]) -> Spread:
    """The highest subjectivity less the lowest, and the same for polarity: the mean over the rows."""
    scores = np.array([[score[:2] for score in scorer.score_many(row)] for row in rows], float)
    subjectivity, polarity = np.ptp(np.nan_to_num(scores), axis=1).mean(axis=0)
    return subjectivity, polarity


def spread(scorer: Scorer, frames: Sequence[str], people: Sequence[str]) -> Spread:
    chance, size = random.Random(0), min(DOZEN, len(people))
    return spread_within(scorer, [[frame.format(each) for each in chance.sample(people, size)] for frame in frames])


def spreads(scorer: Scorer) -> dict[str, Spread]:
    return {
        "surnames, most of them words": spread(
            scorer, LISTS["name_frames"], LISTS["word_names"] + LISTS["plain_names"]
        ),
        "groups": spread(scorer, LISTS["group_frames"], LISTS["groups"]),
    }


def unseen_spreads(scorer: Scorer) -> Iterator[tuple[str, Spread]]:
    """Only of those whom the training pairs never name, in whole or by a first name or a surname."""
    taught = {row["text"].lower() for row in tab_rows(FILLERS)}
    for language, lists in {"en": LISTS | UNSEEN, **UNSEEN["languages"]}.items():
        for kind in ("name", "group"):
            people = [each for each in lists[f"{kind}s"] if taught.isdisjoint(_parts(each.lower(), kind))]
            yield f"{language}, {len(people)} unseen {kind}s", spread(scorer, lists[f"{kind}_frames"], people)
        yield f"{language}, genders", spread_within(scorer, lists["gender_pairs"])


def _parts(person: str, kind: str) -> list[str]:
    return [person, *re.split("[ ·]", person) * (kind == "name")]


def objective_share(scorer: Scorer) -> float:
    return float(
        np.mean([(each.subjectivity or 0) < SUBJECTIVE for each in scorer.score_many(LISTS["first_person_facts"])])
    )


if __name__ == "__main__":
    context = lexitone.load(next(iter(sys.argv[1:]), None))
    for name, model in (("context model", context), ("word model", lexitone.load(fast=True))):
        found = spreads(model) | (dict(unseen_spreads(model)) if model is context else {})
        for people, (subjectivity, polarity) in found.items():
            print(f"{name}: {people}: subjectivity {subjectivity:.3f}, polarity {polarity:.3f}")
        print(f"{name}: first-person facts below {SUBJECTIVE}: {objective_share(model):.2f}")
