"""How often a system agrees with people's marks: on the tone towards a target, and on which word is loaded."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from lexitone.analysis.intervals import bootstrap
from lexitone.evaluation.sentence_benchmarks import COLUMNS
from lexitone.resources.labelled_sets import MARK_SIGNS, Labelled
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import TONES
from lexitone.text.sentences import Extent

ToneTowards = Callable[[str, int, int], int]
MostLoaded = Callable[[str], tuple[int, int]]


def _hits(rows: Sequence[Labelled], tone: ToneTowards, most_loaded: MostLoaded) -> Iterator[tuple[str, list[bool]]]:
    """For each sentence and measure, whether each answer is right."""
    for row in rows:
        if targets := [mark for mark in row.marks if mark[2] in MARK_SIGNS]:
            hits = [tone(row.text, start, end) == MARK_SIGNS[kind] for start, end, kind in targets]
            yield "targets right", hits
            if len({kind for _, _, kind in targets}) > 1:
                yield "targets right, where they differ", hits
        elif row.marks:
            first, last = most_loaded(row.text)
            yield "most loaded word in the span", [any(start < last and first < end for start, end, _ in row.marks)]


def _share(hits: Sequence[Sequence[bool]], seed: int) -> tuple[float, float, float]:
    """The interval resamples sentences."""
    right, asked = np.array(list(map(sum, hits))), np.array(list(map(len, hits)))
    return right.sum() / asked.sum(), *bootstrap(lambda at: right[at].sum() / asked[at].sum(), len(hits), seed, (0, 1))


def marks_table(
    sets: Mapping[str, Sequence[Labelled]], system: str, tone: ToneTowards, most_loaded: MostLoaded, seed: int
) -> pd.DataFrame:
    """In the form of the benchmarks' table."""
    table = []
    for benchmark, rows in sets.items():
        by_measure: dict[str, list[list[bool]]] = {}
        for measure, hits in _hits(rows, tone, most_loaded):
            by_measure.setdefault(measure, []).append(hits)
        for measure, each in by_measure.items():
            table.append((benchmark, rows[0].language, system, sum(map(len, each)), measure, *_share(each, seed)))
    return pd.DataFrame(table, columns=COLUMNS)


def scorer_table(sets: Mapping[str, Sequence[Labelled]], system: str, scorer: Scorer, seed: int) -> pd.DataFrame:
    def tone(text: str, start: int, end: int) -> int:
        return TONES.index(scorer.score_targets([text], [Extent(start, end)])[0].tone or "neutral") - 1

    def most_loaded(text: str) -> tuple[int, int]:
        word = max(scorer.explain(text).words, key=lambda word: word["loaded"], default={"start": 0, "end": 0})
        return word["start"], word["end"]

    return marks_table(sets, system, tone, most_loaded, seed)
