"""A user's own terms, round any model.

The model reads the sentence with a plain word in a term's place, and again with a word of praise or of blame there.
The entry says how far to go from the one score to the other. So the model still sees to negation and to all the rest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import regex

from lexitone.scoring.own_entries import SCORES, Entry
from lexitone.scoring.reading.edits import Edit, Rewritten
from lexitone.scoring.scores import PARTS, CutOffs, Score, Word, make_parts_add_up, relocated
from lexitone.scoring.sentence_model import SentenceModel, Wrapper
from lexitone.text.sentences import Extent

if TYPE_CHECKING:
    import numpy as np

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# What a term is matched by. "Tesla's" and "l'hôtel" hold their nouns, but "can't" does not hold "can".
STEP = regex.compile(rf"[^\W{UNSPACED}]++(?:'[tT]\b)?|[^\s-]")
Rescore = Callable[[list[tuple[int, Rewritten]]], list[Score]]  # It gets each variant with its sentence's number.


class Match(NamedTuple):
    place: Extent
    entry: Entry


def _folded(step: str) -> str:
    return step.replace("İ", "i").casefold().replace("ı", "i")


class WithOwnWords(Wrapper):
    def __init__(self, inner: SentenceModel, entries: Mapping[str, Entry]) -> None:
        super().__init__(inner)
        self.entries = {tuple(map(_folded, STEP.findall(term))): entry for term, entry in entries.items()}
        self.first_steps, self.longest = {steps[0] for steps in self.entries}, max(map(len, self.entries))
        self.plain, self.positive, self.negative = stand_ins = inner.stand_ins()
        self.alone = dict(zip(stand_ins, inner.score(stand_ins), strict=True))

    def _matches(self, sentence: str, names: Sequence[str]) -> list[Match]:
        """The longest terms that have one of the named scores."""
        found = list(STEP.finditer(sentence))
        steps, matches, done = [_folded(step[0]) for step in found], [], 0
        for at in (at for at, step in enumerate(steps) if step in self.first_steps):
            for end in range(min(at + self.longest, len(steps)), at if at >= done else len(steps), -1):
                entry = self.entries.get(tuple(steps[at:end]))
                if entry and any(getattr(entry, name) is not None for name in names):
                    matches.append(Match(Extent(found[at].start(), found[end - 1].end()), entry))
                    done = end
                    break
        return matches

    def _mixture(self, sentence: str, name: str) -> Iterator[tuple[float, Rewritten]]:
        """Variants of the sentence, each with its share in the score. A term alone gets just its entry's value."""
        matches, rest = self._matches(sentence, [name]), 1.0
        plain = getattr(self.alone[self.plain], name)
        gaps = [getattr(match.entry, name) - plain for match in matches]
        leans = [self.negative if gap < 0 and name == "polarity" else self.positive for gap in gaps]
        for word in dict.fromkeys(leans):
            gap = fmean(gap for gap, lean in zip(gaps, leans, strict=True) if lean == word)
            share = gap / ((getattr(self.alone[word], name) - plain) or 1)
            yield share, _replaced(sentence, matches, [word if lean == word else self.plain for lean in leans])
            rest -= share
        if matches:
            yield rest, _replaced(sentence, matches, [self.plain] * len(matches))

    def _adjusted(self, sentences: Sequence[str], scores: list[Score], rescore: Rescore, cuts: CutOffs) -> list[Score]:
        parts = [
            (row, name, *part)
            for row, sentence in enumerate(sentences)
            if not self.first_steps.isdisjoint(STEP.findall(_folded(sentence)))
            for name in SCORES
            for part in self._mixture(sentence, name)
        ]
        changes: dict[int, dict[str, float]] = {}
        for (row, name, share, _), score in zip(parts, rescore([(each[0], each[3]) for each in parts]), strict=True):
            if (value := getattr(score, name)) is not None:
                change = changes.setdefault(row, {})
                change[name] = change.get(name, 0.0) + share * value
                change["coverage"] = max(score.coverage, scores[row].coverage)
        return [cuts.changed(score, **changes[row]) if row in changes else score for row, score in enumerate(scores)]

    def _rescore(self, variants: list[tuple[int, Rewritten]]) -> list[Score]:
        return self.inner.score([variant.text for _, variant in variants])

    def score(self, sentences: Sequence[str]) -> list[Score]:
        return self._adjusted(sentences, self.inner.score(sentences), self._rescore, self.cut_offs)

    def scores_and_features(self, sentences: Sequence[str]) -> tuple[list[Score], "np.ndarray"]:
        scores, features = self.inner.scores_and_features(sentences)
        return self._adjusted(sentences, scores, self._rescore, self.cut_offs), features

    def towards(self, sentences: Sequence[str], targets: Sequence[Extent]) -> list[Score]:
        def rescore(variants: list[tuple[int, Rewritten]]) -> list[Score]:
            places = [variant.place_of(*targets[row]) for row, variant in variants]
            return self.inner.towards([variant.text for _, variant in variants], places)

        cut_offs = CutOffs(*self.description.get("target_cut_offs", self.cut_offs))
        return self._adjusted(sentences, self.inner.towards(sentences, targets), rescore, cut_offs)

    def words(self, sentence: str) -> list[Word]:
        """The other words have their parts in the plain variant. The terms share what is left."""
        if not (matches := self._matches(sentence, SCORES)):
            return self.inner.words(sentence)
        plain = _replaced(sentence, matches, [self.plain] * len(matches))
        words, (score,), (without,) = self.inner.words(plain.text), self.score([sentence]), self._rescore([(0, plain)])
        make_parts_add_up(words, without)
        words, entries = relocated(words, plain.origin, sentence), {each.place.end: each.entry for each in matches}
        for word in (word for word in words if word.end in entries):
            word.role, (word.polarity, word.subjectivity) = "word", entries[word.end]
            for name, field in PARTS.items():
                left = (getattr(score, name) or 0.0) - (getattr(without, name) or 0.0)
                setattr(word, field, getattr(word, field) + left / len(matches))
        return words


def _replaced(sentence: str, matches: Sequence[Match], words: Sequence[str]) -> Rewritten:
    """Spaces part the new word from its neighbours, where the term had none."""

    def gap(at: int) -> str:
        return " " if at >= 0 and sentence[at : at + 1].strip(" '-.,;:!?()\"") else ""

    variant = Rewritten(sentence)
    variant.apply(
        Edit(start, end, gap(start - 1) + word + gap(end))
        for ((start, end), _), word in zip(matches, words, strict=True)
    )
    return variant
