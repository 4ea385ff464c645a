"""Adjust the words' weights and polarities, so that the word model follows the context model's scores for sentences."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from lexitone.learning.vectors import Vectors
from lexitone.polarity.entries import Entries
from lexitone.scoring.word.unit_finder import UnitFinder
from lexitone.scoring.word.units import CONTENT, CONTRAST, MODIFIER
from lexitone.text.language import Language
from lexitone.text.words import normalise, segmenter

MIN_SENTENCES = 500
SCALE = 0.8  # The context model's polarities reach 1, and the word model's about this.
TURNING = 0.4  # A modifier that keeps less than this of its scope's polarity makes a sentence no plain mean.
# For a word's polarity, for the log of its weight, and for what its vector and prior say about that.
RIDGES, STEPS = (5.0, 0.3, 1.0), 80
# The first grows with a word's uses, since they repeat a few phrases: "passed away" says little of "away".
RIDGE_PER_USE = 0.03
# About how much one use bends the loss in each of those. Steps that are scaled by it converge far sooner.
CURVATURES = (0.05, 0.002, 1e-4)


class Distiller:
    def __init__(
        self, rated: pd.DataFrame, entries: Entries, vectors: Vectors, grammar: Mapping[str, Any], language: Language
    ) -> None:
        """`rated` has each sentence's `text` and `polarity`."""
        finder, segment = UnitFinder(entries, grammar, language), segmenter(language.segmenter)
        effects = grammar["effects"].items()
        turning = {name for name, effect in effects if min(effect["positive"], effect["negative"]) < TURNING}
        self.vectors = vectors
        self.sentences: list[tuple[list[str], float]] = []
        for text, polarity in rated[["text", "polarity"]].dropna().itertuples(index=False):
            units = finder.find(normalise(segment(text))).for_polarity
            if not any(unit.kind == CONTRAST or (unit.kind == MODIFIER and unit.role in turning) for unit in units):
                self.sentences.append(([each.text for each in units if each.kind == CONTENT and each.weight], polarity))

    def distilled(self, entries: Entries, rated_by_people: Collection[str]) -> Entries:
        """A term that people have rated keeps its polarity, and only its weight changes."""
        terms = sorted(entries)
        index = {term: at for at, term in enumerate(terms)}
        found = [([index[term] for term in each if term in index], polarity) for each, polarity in self.sentences]
        if len(found := [(row, polarity) for row, polarity in found if row]) < MIN_SENTENCES:
            return entries
        seen, columns = np.unique([at for row, _ in found for at in row], return_inverse=True)
        uses = sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *(len(row) for row, _ in found)])))
        prior, weight = np.array([entries[term][:2] for term in terms], float).T
        shape = np.column_stack([np.abs(prior), prior, prior**2, np.ones(len(terms))]).astype(np.float32)
        features = np.column_stack([self.vectors.unit_rows(terms), shape])
        may_move = np.array([terms[at] not in rated_by_people for at in seen])
        target = SCALE * np.array([polarity for _, polarity in found])
        moves, own, shared = _fit(uses, target, prior[seen], weight[seen], features[seen], may_move)

        learnt = weight * np.exp(features @ shared)
        prior[seen], learnt[seen] = np.clip(prior[seen] + moves, -1, 1), learnt[seen] * np.exp(own)
        learnt *= uses.sum(axis=0) @ weight[seen] / (uses.sum(axis=0) @ learnt[seen])  # Emoji have a fixed weight.
        return {
            term: entries[term]._replace(polarity=round(polarity, 3) + 0.0, weight=max(round(weight, 3), 0.001))
            for term, polarity, weight in zip(terms, prior.tolist(), learnt.tolist(), strict=True)
        }


def _fit(
    uses: sparse.csr_array,
    target: np.ndarray,
    prior: np.ndarray,
    weight: np.ndarray,
    features: np.ndarray,
    may_move: np.ndarray,
) -> list[np.ndarray]:
    """Least squares for each sentence's weighted mean. Returns the three parts that `RIDGES` names."""
    sizes, counts = [len(prior), len(prior), features.shape[1]], uses.sum(axis=0)
    ridges, ends = np.repeat(RIDGES, sizes), np.cumsum(sizes[:2])
    ridges[: len(prior)] += RIDGE_PER_USE * counts
    counts = np.concatenate([counts, counts, np.full(sizes[2], len(target))])
    steps = 1 / np.sqrt(ridges + np.repeat(CURVATURES, sizes) * counts)
    steps[: len(prior)] *= may_move

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        moves, own, shared = np.split(values := scaled * steps, ends)
        polarity, weights = prior + moves, weight * np.exp(own + features @ shared.astype(np.float32))
        total = uses @ weights
        scores = uses @ (weights * polarity) / total
        errors = scores - target
        by_polarity = uses.T @ (errors / total) * weights
        by_weight = by_polarity * polarity - uses.T @ (errors * scores / total) * weights
        gradient = np.concatenate([by_polarity, by_weight, features.T @ by_weight.astype(np.float32)])
        return (errors @ errors + ridges @ values**2) / 2, (gradient + ridges * values) * steps

    fitted = optimize.minimize(loss, np.zeros(len(steps)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return np.split(fitted.x * steps, ends)
