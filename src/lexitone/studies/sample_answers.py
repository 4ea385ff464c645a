"""The answers to a sample's page, and the rows of a table that they belong to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd

from lexitone.analysis.labels import Labels
from lexitone.analysis.row_labels import RowLabels
from lexitone.analysis.scored_texts import SCALES
from lexitone.errors import LexitoneError
from lexitone.io.cells import fold, text_of
from lexitone.io.records import Record
from lexitone.io.texts import Texts
from lexitone.studies.agreement import agreement_rows
from lexitone.studies.answers import item_text, open_answers, record
from lexitone.studies.design import Design
from lexitone.studies.handouts import LABEL_CHOICES
from lexitone.studies.keys import LABELS
from lexitone.studies.row_marks import RowMark, cell_marks, other_columns, text_mark

SHOWN_CHARACTERS = 60


@dataclass(eq=False)
class Question:
    study: str
    mark: RowMark
    text: str
    place: str  # In the first file that answers it.
    answers: dict[str, float | None] = field(default_factory=dict)  # By rater. None is "can't tell".

    @property
    def values(self) -> list[float]:
        return [value for value in self.answers.values() if value is not None]


def read_questions(paths: Sequence[Path]) -> list[Question]:
    questions: dict[tuple[str, str], Question] = {}
    for file in open_answers(paths, {}, LABELS):
        if not (columns := file.find_header(["study"], ["question"], ["text"], ["answer"], ["row"])):
            raise LexitoneError(
                f"{file.path}: not the answers from a sample's page; for a column of labels, use --label"
            )
        for number, cells in file.body():
            study, question, text, answer, row = (text_of(cells[at]) for at in columns)
            if not answer or fold(row) == "row":  # Joined files repeat the header.
                continue
            if not (mark := RowMark.parse(row.lower())):
                raise file.error(number, columns[4], "this cell ties the answer to its row, and was changed")
            choices = {fold(name): value for name, value in LABEL_CHOICES[mark.score].items()}
            if fold(answer) not in choices:
                raise file.error(number, columns[3], f"'{answer}' is none of: {', '.join(LABEL_CHOICES[mark.score])}")
            new = Question(study, mark, item_text(text), f"{file.path}, row {number}")
            asked = questions.setdefault((study, question), new)
            record(asked.answers, file.rater(cells), choices[fold(answer)], file, number, columns[3])
    if not any(each.values for each in questions.values()):
        raise LexitoneError("the answers' files hold no label")
    return list(questions.values())


class SampleAnswers:
    """A label goes to a row with its text. Among several such rows, it goes to the one whose other cells fit best."""

    def __init__(self, paths: Sequence[Path], texts: Texts, score: str | None, seed: int = 0) -> None:
        self.texts, self.columns, self.seed = texts, other_columns(texts), seed
        self.questions = [each for each in read_questions(paths) if score in (None, each.mark.score)]
        scores = {each.mark.score for each in self.questions}
        if len(scores) != 1:
            raise LexitoneError(
                "the answers are for both scores; choose one with --score" if scores else f"no answer is for {score}"
            )
        if not texts.text_column:
            raise LexitoneError("answers find their rows by the text, and the table has no column of text")
        self.score: str | None = scores.pop()
        self.candidates: dict[str, list[tuple[int, set[str]]]] = {each.mark.text: [] for each in self.questions}
        self.table_sum = 0

    def see(self, row: int, record: Record) -> bool:
        self.table_sum += int(mark := text_mark(self.texts.text(record)), 16)
        if (found := self.candidates.get(mark)) is not None:
            found.append((row, set(cell_marks(record, self.columns))))
        return found is not None

    def _rows(self) -> Iterator[tuple[int, Question]]:
        taken: set[tuple[str, int]] = set()
        for each in self.questions:
            rows, wanted = self.candidates[each.mark.text], each.mark.cell_marks
            free = [(len(cells & wanted), row, cells) for row, cells in rows if (each.study, row) not in taken]
            fit, row, best = max(free, key=lambda found: found[0], default=(0, 0, set()))
            shown = f"the text “{each.text[:SHOWN_CHARACTERS]}{'…' * (len(each.text) > SHOWN_CHARACTERS)}”"
            # If a copy of the text has gone, a row that fits only in part may be another one.
            if not free or (len(rows) < each.mark.copies and fit < len(wanted)):
                raise LexitoneError(
                    f"{each.place}: the row with {shown} was changed or removed since the sample was drawn; "
                    "put it back, or take this answer out"
                )
            if fit < len(wanted) and any(other == fit and cells != best for other, _, cells in free):
                raise LexitoneError(
                    f"{each.place}: several rows have {shown}, and the cells or headings that told them apart were "
                    "changed since the sample was drawn; put them back, and recode in a new column"
                )
            taken.add((each.study, row))
            yield row, each

    def found(self, rows: int) -> RowLabels:
        by_row: dict[int, list[Question]] = defaultdict(list)
        for row, question in self._rows():
            by_row[row].append(question)
        labelled = [each for each in self.questions if each.values]
        design = Design([(each.study, each.mark) for each in labelled], self.table_sum)
        kept = {row: [each for each in asked if each.values] for row, asked in sorted(by_row.items())}
        kept = {row: asked for row, asked in kept.items() if asked}
        values = np.array([fmean(value for each in asked for value in each.values) for asked in kept.values()])
        weights = np.array([sum(design.weight(each.study, each.mark) for each in asked) for asked in kept.values()])
        raters = sorted({rater for each in labelled for rater in each.answers})
        method = (
            f"drawn at random{' within strata' * design.is_stratified} and labelled without sight of the scores by "
        )
        method += f"{len(raters)} raters, whose labels for a row were averaged" if len(raters) > 1 else "one rater"
        notes = [*self._notes(len(by_row)), *design.notes(rows)]
        labels = Labels(values, str(self.score), True, SCALES[str(self.score)])
        return RowLabels(np.array(list(kept)), labels, weights, method, notes, self._agreement(raters))

    def _notes(self, distinct_rows: int) -> Iterator[str]:
        sizes = {each.study: each.mark.sample_rows for each in self.questions}
        if (drawn := sum(sizes.values())) > len(self.questions):
            yield f"The answers are incomplete: {len(self.questions):,} of the {drawn:,} sampled rows have one."
        in_study = Counter(each.study for each in self.questions)
        for (study, rater), count in Counter(
            (each.study, name) for each in self.questions for name in each.answers
        ).items():
            if count < in_study[study]:
                yield f"The rater '{rater}' answered {count:,} of {sizes[study]:,} questions."
        if unsure := sum(not each.values for each in self.questions):
            yield f"Rows that no rater could tell: {unsure:,}. They count as unlabelled."
        if twice := len(self.questions) - distinct_rows:
            yield f"Rows that are in more than one sample: {twice:,}. To draw other rows, give another --seed."

    def _agreement(self, raters: Sequence[str]) -> pd.DataFrame:
        if len(raters) < 2:
            return pd.DataFrame()
        ratings = np.array([[each.answers.get(rater) for rater in raters] for each in self.questions], float)
        level = "ordinal" if self.score == "polarity" else "nominal"
        return pd.DataFrame(agreement_rows(ratings, level, self.seed)).round(4)  # type: ignore[arg-type]
