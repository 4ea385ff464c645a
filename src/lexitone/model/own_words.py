"""Lay a user's own terms over a model's."""

import difflib
from collections.abc import Mapping

from lexitone.errors import LexitoneError
from lexitone.files import PathLike
from lexitone.model.storage import WordTable
from lexitone.polarity.compose import word_weight
from lexitone.ratings import SCORE_NAMES, RatingTable
from lexitone.text.language import Language
from lexitone.text.words import segmenter


def add_own_words(path: PathLike, words: WordTable, weights: Mapping[str, float], language: Language) -> list[str]:
    """Read terms with a polarity, a subjectivity or both. Returns the terms whose polarity the user has set."""
    table = RatingTable(path, ["subjectivity"])
    for name in ("subjectivity", "polarity"):
        if name not in table.header and (close := difflib.get_close_matches(name, table.header, 1, 0.8)):
            raise LexitoneError(f"{path}: unknown column '{close[0]}'; did you mean '{name}'?")
    subjectivity_column = table.column(["subjectivity"])
    subjectivity, polarity = {}, {}
    if subjectivity_column is not None:
        subjectivity = table.values(subjectivity_column, (0, 1), optional=True)
    if subjectivity_column is None or table.column(SCORE_NAMES) is not None:
        polarity = table.values(table.score_column(), (-1, 1), optional=subjectivity_column is not None)
    rated = []
    for written in {**polarity, **subjectivity}:
        term = " ".join(segmenter(language.segmenter)(written).split())
        row = words.get(term, (None, 0.0, None))
        if written in polarity:
            row = (polarity[written], word_weight(polarity[written], True, weights), row[2])
            rated.append(term)
        words.put(term, (row[0], row[1], subjectivity.get(written, row[2])))
    return rated
