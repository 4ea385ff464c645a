"""The ranking check of Ersoy (2022), section 4.2: raters mark the outliers in windows of a ranking."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lexitone.errors import LexitoneError
from lexitone.io.cells import fold, text_of
from lexitone.studies.agreement import agreement_rows
from lexitone.studies.answers import TOP_ROWS, AnswerFile, form_questions, item_key
from lexitone.studies.keys import Key, PoolTooSmall, make_key

# Without this row, a window that was skipped would look like one that was found in order.
ALL_IN_ORDER = "(all in order)"
MARKS, NO_MARKS = ("x", "×", "1", "yes", "true"), ("", "0", "no", "false")
Window = tuple[str, ...]


@dataclass
class _Judgements:
    windows: set[Window] = field(default_factory=set)
    outliers: dict[tuple[str, Window], frozenset[str]] = field(default_factory=dict)  # By rater and window.


def draw_ranking_check(ranked: Sequence[str], size: int, overlap: int, seed: int) -> Key:
    if len(ranked) < size:
        raise PoolTooSmall(f"the ranking check needs {size} phrases, and there are {len(ranked)}: use more text")
    windows = [list(ranked[start : start + size]) for start in range(0, len(ranked) - overlap, size - overlap)]
    if len(windows[-1]) == 1:  # One phrase cannot be out of order.
        windows[-1].insert(0, ranked[-2])
    return make_key("ranking-check", [{"items": window} for window in windows], seed)


def _marked(file: AnswerFile, row: int, column: int, cell: Any) -> bool:
    if item_key(cell) not in MARKS + NO_MARKS:
        raise file.error(row, column, f"'{text_of(cell)}' is not a mark; write x or leave the cell empty")
    return item_key(cell) in MARKS


def _read_sheet(file: AnswerFile, columns: Sequence[int], keys: Mapping[str, Key]) -> tuple[str, _Judgements]:
    """Our own layout: a row for each phrase of each numbered window."""
    number_at, phrase_at, mark_at = columns
    rows = [(number, cells) for number, cells in file.body() if text_of(cells[phrase_at]) or text_of(cells[mark_at])]
    key = file.key(keys, [item_key(cells[phrase_at]) for _, cells in rows])
    if not key:
        raise LexitoneError(f"{file.path}: no key fits these phrases; name the study's key with --key")
    windows = _windows(key)
    marks: dict[tuple[str, Window], dict[str, int]] = defaultdict(dict)
    for number, cells in rows:
        window, phrase = windows.get(text_of(cells[number_at]).removesuffix(".0")), item_key(cells[phrase_at])
        if not window:
            raise file.error(number, number_at, f"there is no question '{text_of(cells[number_at])}'")
        if phrase not in (*window, ALL_IN_ORDER):
            raise file.error(number, phrase_at, f"'{text_of(cells[phrase_at])}' was not asked in this question")
        if _marked(file, number, mark_at, cells[mark_at]):
            marks[file.rater(cells), window][phrase] = number
    judgements = _Judgements(set(windows.values()))
    for slot, marked in marks.items():
        if ALL_IN_ORDER in marked and len(marked) > 1:
            raise file.error(marked[ALL_IN_ORDER], mark_at, "the question has both an outlier and 'all in order'")
        judgements.outliers[slot] = frozenset(marked) - {ALL_IN_ORDER}
    return key["id"], judgements


def _windows(key: Key) -> dict[str, Window]:
    return {str(question["number"]): tuple(map(item_key, question["items"])) for question in key["questions"]}


def _read_form(file: AnswerFile, questions: Mapping[int, int], keys: Mapping[str, Key]) -> tuple[str, _Judgements]:
    """A form's export: a row a rater, and in each question's cell the ticked phrases."""
    key = file.key(keys, []) or (next(iter(keys.values())) if len(keys) == 1 else None)
    if not key:
        raise LexitoneError(f"{file.path}: name the study's key with --key, or put the study's name in a heading")
    windows = _windows(key)
    judgements = _Judgements(set(windows.values()))
    for number, cells in file.body():
        for column, question in questions.items():
            if str(question) not in windows:
                raise file.error(file.header_number, column, f"there is no question {question}")
            window, rest, ticked = windows[str(question)], item_key(cells[column]), set()
            # A phrase may hold the comma that also joins the ticks, so known phrases are taken out, longest first.
            for phrase in sorted((*window, ALL_IN_ORDER), key=len, reverse=True):
                rest, count = re.subn(rf"(?:^|[,;] ?){re.escape(phrase)}(?=$|[,;])", "", rest)
                ticked.update([phrase] if count else [])
            if rest.strip(",; "):
                raise file.error(number, column, f"'{rest.strip(',; ')}' was not asked in this question")
            if ticked:
                judgements.outliers[f"{file.name} row {number}", window] = frozenset(ticked - {ALL_IN_ORDER})
    return key["id"], judgements


def _read_thesis_sheet(file: AnswerFile) -> tuple[str, _Judgements]:
    """The thesis's layout: phrases in the first column, an empty row between windows, and a named column a rater."""
    at = next((at for at, (_, cells) in enumerate(file.rows[:TOP_ROWS]) if text_of((*cells, None)[1])), None)
    if at is None or fold(file.rows[at].cells[1]) in MARKS:
        raise LexitoneError(f"{file.path}: expected a heading for each rater's column, to the right of the phrases")
    headings = [*map(text_of, file.rows[at].cells), ""]
    raters = range(1, headings.index("", 1))  # Notes and sums further right have no heading.
    blocks: list[list[tuple[int, list[Any]]]] = [[]]
    for number, cells in file.rows[at + 1 :]:
        if text_of(cells[0]):
            blocks[-1].append((number, cells))
        else:
            blocks.append([])
    judgements = _Judgements()
    for block in filter(None, blocks):
        window = tuple(item_key(cells[0]) for _, cells in block)
        judgements.windows.add(window)
        for column in raters:
            marked = (item_key(cells[0]) for number, cells in block if _marked(file, number, column, cells[column]))
            judgements.outliers[headings[column], window] = frozenset(marked)
    return file.name, judgements


def _read(files: Sequence[AnswerFile], keys: Mapping[str, Key]) -> dict[str, _Judgements]:
    studies: dict[str, _Judgements] = {}
    for file in files:
        if columns := file.find_header(["question", "window"], ["phrase"], ["outlier"]):
            name, judgements = _read_sheet(file, columns, keys)
        elif questions := form_questions(file.use_widest_row_as_header()):
            name, judgements = _read_form(file, questions, keys)
        else:
            name, judgements = _read_thesis_sheet(file)
        if not judgements.outliers:
            raise LexitoneError(f"{file.path}: holds no answers")
        name = next((other for other, study in studies.items() if study.windows == judgements.windows), name)
        study = studies.setdefault(name, _Judgements(judgements.windows))
        for slot, outliers in judgements.outliers.items():
            if study.outliers.setdefault(slot, outliers) != outliers:
                raise LexitoneError(
                    f"{file.path}: {slot[0]} has already judged '{slot[1][0]}' differently in another file"
                )
    return studies


def score_ranking_check(files: Sequence[AnswerFile], keys: Mapping[str, Key], seed: int) -> dict[str, pd.DataFrame]:
    """The thesis's Table 8. A phrase in two windows counts once, as misplaced if it was marked in either."""
    rows = []
    for name, study in _read(files, keys).items():
        phrases = {
            phrase: row for row, phrase in enumerate(sorted({each for window in study.windows for each in window}))
        }
        raters = sorted({rater for rater, _ in study.outliers})
        misplaced = np.full((len(phrases), len(raters)), np.nan)
        for (rater, window), outliers in study.outliers.items():
            for phrase in window:
                cell = phrases[phrase], raters.index(rater)
                misplaced[cell] = np.fmax(misplaced[cell], phrase in outliers)
        for rater, column in zip(raters, misplaced.T, strict=True):
            note = f"{np.sum(~np.isnan(column))} phrases"
            rows.append(
                {"study": name, "measure": f"placed correctly: {rater}", "value": 1 - np.nanmean(column), "note": note}
            )
        rows += [{"study": name, **row} for row in agreement_rows(misplaced, "nominal", seed)]
    return {"agreement": pd.DataFrame(rows, columns=["study", "measure", "value", "low", "high", "note"])}
