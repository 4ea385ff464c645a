"""Score the answers to any study."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import pandas as pd

from lexitone.errors import LexitoneError
from lexitone.studies.answers import open_answers, unfinished
from lexitone.studies.best_worst import score_best_worst
from lexitone.studies.keys import read_keys
from lexitone.studies.questionnaire import score_questionnaire
from lexitone.studies.ranking_check import score_ranking_check

SCORERS = {"questionnaire": score_questionnaire, "ranking-check": score_ranking_check, "best-worst": score_best_worst}


def score_study(
    kind: str, files: Sequence[Path], key_places: Iterable[Path], seed: int, tell: Callable[[str], None] = print
) -> dict[str, pd.DataFrame]:
    """The study's tables, the main one first. Keys are also looked for among and beside the answer files."""
    answers = [path for path in files if path.suffix != ".json"]
    places = [*key_places, *(path for path in files if path.suffix == ".json")]
    keys = read_keys(kind, [*places, *sorted({path.parent for path in answers if path.parent.is_dir()})])
    if not answers:
        raise LexitoneError("no answer file was given, only keys")
    opened = open_answers(answers, keys, kind)
    for note in unfinished(opened, keys):
        tell(note)
    return SCORERS[kind](opened, keys, seed)
