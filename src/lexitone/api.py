"""Each command as one Python call. docs/python.md is the reference."""

import inspect
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, wraps
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd
from threadpoolctl import threadpool_limits

from lexitone.analysis.aspects import find_aspects, require_one_job
from lexitone.analysis.checking import Checker, Finding, read_allowed
from lexitone.analysis.comparison import Comparison, Request
from lexitone.analysis.document_rows import document_texts
from lexitone.analysis.evaluation import Evaluation, evaluate_table
from lexitone.analysis.fitting import Fit, fit_table
from lexitone.analysis.given_aspects import rows_towards
from lexitone.analysis.labels import Scale
from lexitone.analysis.mention_rows import Search, mention_table
from lexitone.analysis.row_labels import LabelColumn
from lexitone.analysis.scored_texts import choose_source
from lexitone.analysis.target_lists import TargetList
from lexitone.io.cores import using_threads
from lexitone.io.documents.readers import Unread
from lexitone.io.drafts.draft import find_drafts
from lexitone.io.files import PathLike
from lexitone.io.finding import find_documents
from lexitone.io.table_rows import Table
from lexitone.io.texts import Layout, Texts, from_lines, from_table, open_texts
from lexitone.report.aspects_page import require_page, write_aspects
from lexitone.report.highlights_page import Highlights
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.scoring.scorer import Scorer, as_text
from lexitone.studies.corrected import Labelling, compare_with_labels
from lexitone.studies.sampling import Sample, draw_sample
from lexitone.subjectivity.entry_search import LOOKUP_COLUMNS, Lexicon
from lexitone.subjectivity.stored_run import COLUMNS

Result = TypeVar("Result")
Data: TypeAlias = pd.DataFrame | pd.Series | PathLike | Iterable[str]
Column: TypeAlias = str | Sequence[str] | None


def _takes_threads(call: Callable[..., Result]) -> Callable[..., Result]:
    """Give a call the argument `threads`. By default it has those of its `model`."""
    declared = inspect.signature(call)

    @wraps(call)
    def limited(*arguments: Any, threads: int | None = None, **named: Any) -> Result:
        model = declared.bind(*arguments, **named).arguments.get("model")
        with (
            using_threads(threads := getattr(model, "threads", None) if threads is None else threads),
            threadpool_limits(int(threads)) if threads else nullcontext(),
        ):
            return call(*arguments, **named)

    own = [*declared.parameters.values(), inspect.Parameter("threads", inspect.Parameter.KEYWORD_ONLY, default=None)]
    limited.__signature__ = declared.replace(parameters=sorted(own, key=attrgetter("kind")))  # type: ignore[attr-defined]
    return limited


@contextmanager
def _texts(
    data: Data, column: Column, others: Sequence[str | None] = (), may_lack_text: bool = False
) -> Iterator[Texts]:
    layout = Layout(column, other_columns=list(filter(None, others)), may_lack_text=may_lack_text)
    if isinstance(data, str | os.PathLike):
        with open_texts(data, layout) as texts:
            yield texts
    elif isinstance(data, pd.DataFrame):
        plain = data.rename(columns=str).astype(object)
        yield from_table(Table(list(plain.columns), iter(plain.where(plain.notna(), None).to_dict("records"))), layout)
    elif hasattr(data, "columns"):  # Polars and others hand their tables over through Arrow.
        import pyarrow

        table = pyarrow.table(data)
        rows = (row for part in table.to_batches(10_000) for row in part.to_pylist())
        yield from_table(Table(table.column_names, rows), layout)
    else:
        yield from_lines(map(as_text, data))


def _listed(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike) else list(value or ())


@_takes_threads
def score_documents(
    paths: PathLike | Iterable[PathLike],
    model: Scorer | None = None,
    voice: str = "all",
    by_sentence: bool = False,
    probabilities: bool = False,
) -> pd.DataFrame:
    """A row for each document, or for each sentence. Files that cannot be read are in `.attrs["unreadable"]`."""
    unread: list[Unread] = []
    texts = document_texts(find_documents(map(str, _listed(paths))), unread.append)
    columns, rows = scored_table(
        texts, model or shipped_model(), Options(by_sentence, voice=voice, keep_text=False, probabilities=probabilities)
    )
    frame = pd.DataFrame(list(rows), columns=columns)
    frame.attrs["unreadable"] = [each.problem for each in unread]
    for problem in frame.attrs["unreadable"]:
        warnings.warn(problem, stacklevel=2)
    return frame


@_takes_threads
def highlight(texts: Data, model: Scorer | None = None, voice: str | None = None, column: Column = None) -> Highlights:
    """The texts, marked by sentence and word. A notebook shows the result, and `.save(path)` writes it as a page."""
    with _texts([texts] if isinstance(texts, str) else texts, column) as table:
        return Highlights(table, model or shipped_model(), voice)


@_takes_threads
def sample(
    data: Data,
    size: int | None = None,
    score: str = "",
    output: PathLike = "labels",
    by: str | Sequence[str] = (),
    column: Column = None,
    **settings: Any,
) -> Sample:
    """Write a page on which to label random rows. `settings` may hold `width`, `seed`, `period` and `day_first`."""
    with _texts(data, column, _listed(by), may_lack_text=True) as texts:
        return draw_sample(texts, score, Path(output), size, by=_listed(by), **settings)


@_takes_threads
def compare(
    data: Data,
    by: str | Sequence[str],
    cluster: str | None = None,
    column: Column = None,
    model: Scorer | None = None,
    report: PathLike | None = None,
    voice: str | None = None,
    label: str | None = None,
    answers: PathLike | Iterable[PathLike] = (),
    order: Sequence[str] = (),
    scale: Scale | None = None,
    rescore: bool = False,
    **settings: Any,
) -> Comparison:
    """`settings` may hold `score`, `period`, `day_first` and `seed`."""
    request, labelling = Request(_listed(by), cluster, **settings), Labelling(label, _listed(answers), order, scale)
    if report:
        from lexitone.report.comparison_page import require_writable, write_report

        require_writable(report, data if isinstance(data, str | os.PathLike) else None, *labelling.answers)
    with _texts(data, column, [*request.by, cluster, label], may_lack_text=True) as texts:
        comparison = compare_with_labels(
            texts, request, labelling, lambda: model or shipped_model(), rescore or bool(model), voice
        )
    if report:
        comparison.notes += write_report(comparison, report)
    return comparison


@_takes_threads
def evaluate(
    data: Data,
    label: str,
    score: str,
    column: Column = None,
    model: Scorer | None = None,
    order: Sequence[str] = (),
    scale: Scale | None = None,
    voice: str | None = None,
    rescore: bool = False,
) -> Evaluation:
    with _texts(data, column, [label], may_lack_text=True) as texts:
        source = choose_source(texts, lambda: model or shipped_model(), rescore or bool(model), voice, score, [label])
        return evaluate_table(texts, source, LabelColumn(texts, label, score, order, scale))


@_takes_threads
def fit(
    data: Data,
    label: str,
    score: str,
    output: PathLike,
    column: Column = None,
    model: Scorer | None = None,
    order: Sequence[str] = (),
    scale: Scale | None = None,
) -> Fit:
    """Write a model to the folder `output`, which `load` opens."""
    with _texts(data, column, [label]) as texts:
        return fit_table(texts, LabelColumn(texts, label, score, order, scale), model or shipped_model(), Path(output))


@_takes_threads
def aspects(
    data: Data,
    aspect: str | None = None,
    column: Column = None,
    model: Scorer | None = None,
    parser: str | None = None,
    min_count: int = 2,
    targets: TargetList | None = None,
    by: str | Sequence[str] = (),
    mentions: bool = False,
    report: PathLike | None = None,
    period: str | None = None,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """What the texts' opinions are about; or, given the column `aspect`, each row's polarity towards its target."""
    require_one_job(aspect, mentions, targets, by, report)
    if report:
        require_page(report, *(each for each in (data, targets) if isinstance(each, str | os.PathLike)))
    model = model or shipped_model()
    with _texts(data, column, [aspect, *_listed(by)]) as texts:
        if aspect:
            columns, rows = rows_towards(texts, texts.find(aspect), model)
            return pd.DataFrame(
                list(rows), columns=columns, index=data.index if isinstance(data, pd.DataFrame) else None
            )
        search = Search.of(model, targets, parser)
        if mentions:
            columns, rows = mention_table(texts, search)
            return pd.DataFrame(list(rows), columns=columns)
        found = find_aspects(texts, search, min_count, _listed(by), period, day_first)
    if report:
        write_aspects(found, report)
    return found.table()


@_takes_threads
def check(
    paths: PathLike | Iterable[PathLike],
    allow: PathLike | Iterable[str] = (),
    threshold: float | None = None,
    model: Scorer | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A row for each loaded word or phrase in the writer's own voice. `allow` is a file of terms, or a list."""
    terms = read_allowed(allow) if isinstance(allow, str | os.PathLike) else allow
    checker = Checker(model or shipped_model(), terms, threshold)
    files = find_drafts(map(str, _listed(paths)))
    return pd.DataFrame([each for file in files for each in checker.check(file, encoding)], columns=Finding._fields)


@_takes_threads
def lookup(words: str | Iterable[str], lexicon: PathLike | None = None) -> pd.DataFrame:
    """A row for each word or expression, from the shipped English lexicon or from a run's `outdir`."""
    opened = Lexicon(lexicon) if lexicon else _shipped_lexicon()
    for note in opened.notes:
        warnings.warn(note, stacklevel=2)
    frame = pd.DataFrame(
        opened.look_up(map(as_text, [words] if isinstance(words, str | None) else words)), columns=LOOKUP_COLUMNS
    )
    return frame.astype(dict.fromkeys(COLUMNS[1:], float) | dict.fromkeys(("quoted", "total"), "Int64"))


@cache
def _shipped_lexicon() -> Lexicon:
    return Lexicon()


@_takes_threads
def diff(first: PathLike, second: PathLike, report: PathLike | None = None, fdr: float = 0.05) -> pd.DataFrame:
    """The words whose share of quoted use changed between two runs' corpora. An `fdr` of 1 lists every word."""
    from lexitone.report.diff_page import write_diff
    from lexitone.subjectivity.changes import compare_runs, require_rate

    if report:
        require_page(report)
    require_rate(fdr)
    changes = compare_runs(first, second)
    if report:
        write_diff(changes, report, fdr)
    return changes.found(fdr)
