"""The words and sentences behind a difference between two groups."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from lexitone.scoring.scorer import Scorer
from lexitone.text.sentences import sentences

# Explaining costs an encoding for each word, so a sample of sentences is explained.
EXPLAINED_WORDS, MAX_SENTENCE_CHARACTERS = 24_000, 400
SHOWN_WORDS, SHOWN_SENTENCES, MIN_USES = 10, 3, 2


class Side(NamedTuple):
    """What pulls one group away from the other."""

    group: str
    words: list[tuple[str, float]]
    sentences: list[tuple[str, float]]


@dataclass
class _Profile:
    parts: dict[str, defaultdict[str, float]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(float)))
    uses: Counter[str] = field(default_factory=Counter)
    sentences: list[dict] = field(default_factory=list)


class Drivers:
    def __init__(self, sample: pd.DataFrame, groups: list[str], model: Scorer, seed: int = 0) -> None:
        budget = EXPLAINED_WORDS // max(len(groups), 1)
        self.profiles = {
            group: _profile(list(sample["text"][sample["group"] == group]), budget, model, random.Random(seed))
            for group in groups
        }

    def sides(self, higher: str, lower: str, score: str) -> list[Side]:
        """A word's figure is its mean part in a sentence of the one group, less that in the other."""
        first, second = self.profiles[higher], self.profiles[lower]
        words = [word for word, uses in (first.uses + second.uses).items() if uses >= MIN_USES]
        gaps = {word: first.parts[score][word] - second.parts[score][word] for word in words}
        sides = []
        for group, sign in ((higher, 1), (lower, -1)):
            own = self.profiles[group]
            # The lower group is lowered by its own negative words. No word can take subjectivity below nothing.
            pulling = [word for word in words if gaps[word] > 0 and sign * own.parts[score][word] > 0]
            strongest = sorted(pulling, key=lambda word: (-gaps[word], word))[:SHOWN_WORDS]
            extreme = sorted(own.sentences, key=lambda row: -sign * row[score])[:SHOWN_SENTENCES]
            sides.append(
                Side(group, [(word, gaps[word]) for word in strongest], [(row["text"], row[score]) for row in extreme])
            )
        return sides


def _profile(texts: list[str], budget: int, model: Scorer, chance: random.Random) -> _Profile:
    found = [
        each for text in chance.sample(texts, min(len(texts), 2000)) for each in sentences(text[:50_000], casual=True)
    ]
    chosen = []
    for sentence in chance.sample(found, len(found)):
        if budget > 0 and len(sentence) <= MAX_SENTENCE_CHARACTERS:
            chosen.append(sentence)
            budget -= len(sentence.split())
    profile, ignored = _Profile(), set(model.language.stop_words) | set(model.function_words())
    for sentence, score in zip(chosen, model.score_many(chosen), strict=True):
        if score.polarity is not None and score.subjectivity is not None:
            profile.sentences.append(score.row() | {"text": sentence})
        for word in model.words(sentence):
            if (term := word.word.lower()) not in ignored:
                profile.uses[term] += 1
                profile.parts["polarity"][term] += word.part / len(chosen)
                profile.parts["subjectivity"][term] += word.subjectivity_part / len(chosen)
    return profile
