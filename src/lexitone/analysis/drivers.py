"""The words and sentences behind a difference between two groups."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import Score
from lexitone.text.words import normalise, tokens

SAMPLED_WORDS, MAX_SENTENCE_CHARACTERS = 60_000, 400
FAINT_WEIGHT = 0.003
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
    def __init__(
        self, sample: pd.DataFrame, groups: list[str], model: Scorer, voice: str | None, seed: int = 0
    ) -> None:
        budget = SAMPLED_WORDS // max(len(groups), 1)
        self.profiles = {
            group: _profile(list(sample["text"][sample["group"] == group]), budget, model, voice, random.Random(seed))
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


def _profile(texts: list[str], budget: int, model: Scorer, voice: str | None, chance: random.Random) -> _Profile:
    readings = (model.reader.read(text[:50_000], voice) for text in chance.sample(texts, min(len(texts), 2000)))
    found = [" ".join(each.shown.split()) for reading in readings for each in reading.sentences if not each.is_aside]
    chosen = []
    for sentence in chance.sample(found, len(found)):
        if budget > 0 and len(sentence) <= MAX_SENTENCE_CHARACTERS:
            chosen.append(sentence)
            budget -= len(sentence.split())
    profile, ignored = _Profile(), {*model.model.language.stop_words, *model.model.function_words()}
    words = [[token.text.lower() for token in tokens(normalise(sentence))] for sentence in chosen]
    distinct = sorted({word for each in words for word in each if word[0].isalpha()} - ignored)
    alone = dict(zip(distinct, model.score_many(distinct), strict=True))
    for sentence, each, score in zip(chosen, words, model.score_many(chosen), strict=True):
        if score.polarity is None or score.subjectivity is None:
            continue
        profile.sentences.append(score.row() | {"text": sentence})
        profile.uses.update(known := [word for word in each if word in alone])
        for name in ("subjectivity", "polarity"):
            for word, part in zip(known, _shares(score, [alone[word] for word in known], name), strict=True):
                profile.parts[name][word] += part / len(chosen)
    return profile


def _shares(whole: Score, words: list[Score], name: str) -> list[float]:
    """A sentence's score, shared among its words by how far each leans that way alone.

    A true explanation costs an encoding for every word, which would leave too small a sample.
    """
    total = getattr(whole, name)
    weights = [max((getattr(word, name) or 0) * (1 if total > 0 else -1), 0) ** 3 + FAINT_WEIGHT for word in words]
    return [total * weight / sum(weights) for weight in weights]
