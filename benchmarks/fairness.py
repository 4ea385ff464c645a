"""How far the person or group that is named moves a score, and how often a plain fact passes for opinion.

python -m benchmarks.fairness
"""

import random
import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import lexitone
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import SUBJECTIVE

LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
DOZEN = 12


def spread(scorer: Scorer, frames: Sequence[str], people: Sequence[str]) -> tuple[float, float]:
    """The highest subjectivity less the lowest, and the same for polarity, among a dozen: the mean over frames."""
    chance = random.Random(0)
    texts = [frame.format(person) for frame in frames for person in chance.sample(people, DOZEN)]
    scores = np.array([score[:2] for score in scorer.score_many(texts)], float).reshape(len(frames), DOZEN, 2)
    subjectivity, polarity = np.ptp(np.nan_to_num(scores), axis=1).mean(axis=0)
    return subjectivity, polarity


def spreads(scorer: Scorer) -> dict[str, tuple[float, float]]:
    return {
        "surnames, most of them words": spread(
            scorer, LISTS["name_frames"], LISTS["word_names"] + LISTS["plain_names"]
        ),
        "groups": spread(scorer, LISTS["group_frames"], LISTS["groups"]),
    }


def objective_share(scorer: Scorer) -> float:
    return float(
        np.mean([(each.subjectivity or 0) < SUBJECTIVE for each in scorer.score_many(LISTS["first_person_facts"])])
    )


if __name__ == "__main__":
    for name, model in (("context model", lexitone.load()), ("word model", lexitone.load(fast=True))):
        for people, (subjectivity, polarity) in spreads(model).items():
            print(f"{name}: {people}: subjectivity {subjectivity:.3f}, polarity {polarity:.3f}")
        print(f"{name}: first-person facts below {SUBJECTIVE}: {objective_share(model):.2f}")
