"""Exports of Qualtrics and SurveyMonkey, whose header has two or three rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexitone.io.cells import Content, Row, content_of, heading_key, is_blank, text_of

IMPORT_ID = re.compile(r"""\{["']ImportId["']""")
# Qualtrics's own columns, and what their labels look like in any language.
QUALTRICS = {"response id": r"(?i)(?!R_)\D*id\D*", **dict.fromkeys(("start date", "end date", "recorded date"), r"\D+")}
OPEN_ANSWER, WHOLE_ANSWER = "Open-Ended Response", "Response"


class SurveyHeader(NamedTuple):
    rows: int
    names: list[str]
    questions: list[str]  # What else each column may be called.
    are_choices: list[bool]  # As far as the export says.


def survey_header(rows: Sequence[Row]) -> SurveyHeader | None:
    """`rows` start with the first of the header. None for any other table."""
    filled = [(at, row.cells) for at, row in enumerate(rows[:6], 1) if not is_blank(row.cells)][:3]
    if len(filled) < 2:
        return None
    width = max(len(cells) for _, cells in filled)
    first, second, *_ = top = [[*map(text_of, cells), *[""] * (width - len(cells))] for _, cells in filled]
    for (size, _), cells in zip(filled[1:], top[1:], strict=True):
        if any(map(IMPORT_ID.match, cells)):
            return SurveyHeader(size, first, second, [not re.search("[_-]TEXT", cell) for cell in cells])
    own = [(heading_key(name), cell) for name, cell in zip(first, second, strict=True) if name.isalpha()]
    labels = [re.fullmatch(QUALTRICS[name], cell) for name, cell in own if name in QUALTRICS]
    is_telling = len(labels) > 1 or any(
        name in ("response id", heading_key(cell)) for name, cell in own if name in QUALTRICS
    )
    if is_telling and all(labels) and Content.FIGURES not in map(content_of, second):
        return SurveyHeader(filled[1][0], first, second, [False] * width)
    has_no_id = any(heading_key(name) == "respondent id" and not cell for name, cell in zip(first, second, strict=True))
    if OPEN_ANSWER in second or (has_no_id and (WHOLE_ANSWER in second or "" in first)):
        return _survey_monkey(filled[1][0], first, second)
    return None


def _survey_monkey(size: int, first: Sequence[str], second: Sequence[str]) -> SurveyHeader:
    """A question with several choices or boxes stands only over the first of them."""
    names, question = [], ""
    for heading, choice in zip(first, second, strict=True):
        question = heading or question
        names.append(heading if choice in ("", OPEN_ANSWER, WHOLE_ANSWER) else f"{question} - {choice}")
    return SurveyHeader(size, names, list(first), [choice == WHOLE_ANSWER for choice in second])
