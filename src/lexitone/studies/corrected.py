"""A comparison with its scores and its labels, from wherever they come."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lexitone.analysis.comparison import Comparison, Request, compare_table
from lexitone.analysis.labels import Scale
from lexitone.analysis.row_labels import LabelColumn, LabelSource
from lexitone.analysis.scored_texts import choose_source
from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike
from lexitone.io.finding import find_files
from lexitone.io.texts import Texts
from lexitone.scoring.scorer import Scorer
from lexitone.studies.keys import LABELS, answer_files


class Labelling(NamedTuple):
    column: str | None = None
    answers: Sequence[PathLike] = ()  # Files, folders or globs.
    order: Sequence[str] = ()
    scale: Scale | None = None


def compare_with_labels(
    texts: Texts,
    request: Request,
    labelling: Labelling,
    open_model: Callable[[], Scorer],
    rescore: bool = False,
    voice: str | None = None,
) -> Comparison:
    if not request.by:
        raise LexitoneError("name a column of groups or dates to compare by")
    if labelling.column and labelling.answers:
        raise LexitoneError("give --label or --answers, and only one of them")
    labels: LabelSource | None = None
    score = request.score
    if labelling.answers:
        from lexitone.studies.sample_answers import SampleAnswers

        files = answer_files(find_files(map(str, labelling.answers)), LABELS)
        labels = SampleAnswers([file for file in files if file.suffix != ".json"], texts, score, request.seed)
        score = labels.score
    source = choose_source(texts, open_model, rescore, voice, score, [*request.by, request.cluster, labelling.column])
    if labelling.column:
        score = score or (source.names[0] if len(source.names) == 1 else None)
        labels = LabelColumn(texts, labelling.column, score, labelling.order, labelling.scale)
    return compare_table(texts, source, request, labels)
