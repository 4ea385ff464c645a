"""Each command as one Python call. docs/python.md is the reference."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from lexitone.analysis.aspects import find_aspects, rows_towards
from lexitone.analysis.comparison import Comparison, compare_rows
from lexitone.analysis.document_rows import document_texts
from lexitone.analysis.evaluation import Evaluation, evaluate_scores
from lexitone.analysis.fitting import Fit, fit_model
from lexitone.analysis.scored_texts import grouped_rows, is_scored, labelled_texts, with_scores
from lexitone.io.documents import find_documents
from lexitone.io.files import PathLike, write_text
from lexitone.io.texts import Layout, Texts, from_lines, from_records, open_texts
from lexitone.report.highlights_page import Highlights
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.scoring.scorer import Scorer, as_text

Data: TypeAlias = pd.DataFrame | pd.Series | PathLike | Iterable[str]


@contextmanager
def _texts(data: Data, column: str | None, others: Sequence[str | None] = ()) -> Iterator[Texts]:
    layout = Layout(column, other_columns=list(filter(None, others)))
    if isinstance(data, str | os.PathLike):
        with open_texts(data, layout) as texts:
            yield texts
    elif isinstance(data, pd.DataFrame):
        plain = data.rename(columns=str).astype(object)
        yield from_records(list(plain.columns), iter(plain.where(plain.notna(), None).to_dict("records")), layout)
    else:
        yield from_lines(map(as_text, data))


def score_documents(
    paths: PathLike | Iterable[PathLike], model: Scorer | None = None, voice: str = "all", by_sentence: bool = False
) -> pd.DataFrame:
    """A row for each document, or for each sentence. Files that cannot be read are in `.attrs["unreadable"]`."""
    entries = [paths] if isinstance(paths, str | os.PathLike) else paths
    unreadable: list[str] = []
    texts = document_texts(find_documents(map(str, entries)), unreadable.append)
    columns, rows = scored_table(texts, model or shipped_model(), Options(by_sentence, voice=voice, keep_text=False))
    frame = pd.DataFrame(list(rows), columns=columns)
    frame.attrs["unreadable"] = unreadable
    for problem in unreadable:
        warnings.warn(problem, stacklevel=2)
    return frame


def highlight(texts: str | Iterable[str], model: Scorer | None = None, voice: str | None = None) -> Highlights:
    """The texts, marked by sentence and word. A notebook shows the result, and `.save(path)` writes it as a page."""
    table = from_lines(map(as_text, [texts] if isinstance(texts, str) else texts))
    return Highlights(table, model or shipped_model(), voice)


def compare(
    data: Data,
    by: str,
    cluster: str | None = None,
    column: str | None = None,
    model: Scorer | None = None,
    report: PathLike | None = None,
    voice: str | None = None,
    **dates: Any,
) -> Comparison:
    """`dates` may hold `period` and `day_first`."""
    with _texts(data, column, [by, cluster]) as texts:
        scorer = model or (None if is_scored(texts) and not voice else shipped_model())
        comparison = compare_rows(grouped_rows(texts, by, cluster, scorer, voice), by, cluster, **dates)
    if report:
        from lexitone.report.comparison_page import comparison_page, require_other_file

        require_other_file(report, data if isinstance(data, str | os.PathLike) else None)
        write_text(report, comparison_page(comparison, scorer or shipped_model(), voice))
    return comparison


def evaluate(
    data: Data,
    label: str,
    score: str,
    column: str | None = None,
    model: Scorer | None = None,
    order: Sequence[str] = (),
) -> Evaluation:
    with _texts(data, column, [label]) as table:
        texts, labels = labelled_texts(table, label, score, order)
    return evaluate_scores(with_scores(texts, model or shipped_model()), labels)


def fit(
    data: Data,
    label: str,
    score: str,
    output: PathLike,
    column: str | None = None,
    model: Scorer | None = None,
    order: Sequence[str] = (),
) -> Fit:
    """Write a model to the folder `output`, which `load` opens."""
    with _texts(data, column, [label]) as table:
        texts, labels = labelled_texts(table, label, score, order)
    return fit_model(list(map(texts.text, texts.records)), labels, model or shipped_model(), Path(output))


def aspects(
    data: Data,
    aspect: str | None = None,
    column: str | None = None,
    model: Scorer | None = None,
    parser: str | None = None,
    min_count: int = 2,
) -> pd.DataFrame:
    """What the texts' opinions are about; or, given the column `aspect`, each row's polarity towards its target."""
    model = model or shipped_model()
    with _texts(data, column, [aspect]) as texts:
        if aspect:
            columns, rows = rows_towards(texts, texts.find(aspect), model)
            return pd.DataFrame(
                list(rows), columns=columns, index=data.index if isinstance(data, pd.DataFrame) else None
            )
        from lexitone.analysis.parsers import parsed_sentences

        return find_aspects(parsed_sentences(map(texts.text, texts.records), parser, model), model, min_count)
