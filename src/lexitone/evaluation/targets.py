"""How often a system gives a marked target the tone that people gave it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from lexitone.analysis.intervals import bootstrap
from lexitone.resources.labelled_sets import MARK_SIGNS, Labelled


def target_rows(
    sets: Mapping[str, Sequence[Labelled]], system: str, tone_towards: Callable[[str, int, int], int], seed: int
) -> Iterator[tuple]:
    """Rows in the form of the benchmarks' table. The intervals resample sentences."""
    for benchmark, rows in sets.items():
        differing = [row for row in rows if len({kind for _, _, kind in row.marks}) > 1]
        for measure, chosen in (("targets right", rows), ("targets right, where they differ", differing)):
            hits = [[tone_towards(row.text, *at) == MARK_SIGNS[kind] for *at, kind in row.marks] for row in chosen]
            right, asked = np.array(list(map(sum, hits))), np.array(list(map(len, hits)))
            if asked.sum():
                interval = bootstrap(lambda at: right[at].sum() / asked[at].sum(), len(hits), seed, (0, 1))  # noqa: B023
                yield benchmark, "en", system, asked.sum(), measure, right.sum() / asked.sum(), *interval
