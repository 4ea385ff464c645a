"""`lexitone sample`, `compare`, `evaluate`, `fit` and `aspects`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lexitone.analysis.aspects import find_aspects, require_one_job
from lexitone.analysis.comparison import Request
from lexitone.analysis.evaluation import evaluate_table
from lexitone.analysis.fitting import fit_table
from lexitone.analysis.given_aspects import rows_towards
from lexitone.analysis.intervals import MIN_UNITS
from lexitone.analysis.mention_rows import Search, mention_table
from lexitone.analysis.row_labels import LabelColumn
from lexitone.analysis.scored_texts import choose_source
from lexitone.cli.inputs import chosen_model, open_input, print_tables, require_other_output, tell
from lexitone.io.output import write_rows
from lexitone.io.records import Record
from lexitone.io.texts import Texts
from lexitone.report.aspects_page import require_page, write_aspects
from lexitone.studies.corrected import Labelling, compare_with_labels


def _order(options: Namespace) -> list[str]:
    return options.order.split(",") if options.order else []


def _is_rescored(options: Namespace) -> bool:
    return bool(options.rescore or options.model or options.fast or options.words)


def sample(options: Namespace) -> None:
    from lexitone.studies.sampling import draw_sample

    with open_input(options, options.by, may_lack_text=True) as texts:
        settings = options.size, options.width, options.by, options.period, options.day_first, options.seed
        drawn = draw_sample(texts, options.score, Path(options.output), *settings)
    print(f"Drew {sum(drawn.sizes.values()):,} rows. Send this page to each rater: {drawn.page}")
    print(drawn.advice)
    print("Then give the files that they save to `lexitone compare --answers`.")


def compare(options: Namespace) -> None:
    labelling = Labelling(options.label, options.answers or (), _order(options), options.scale)
    if options.report:
        from lexitone.report.comparison_page import require_writable, write_report

        require_writable(
            options.report, 0 if options.input == "-" else options.input, options.words, *labelling.answers
        )
    request = Request(options.by, options.cluster, options.score, options.period, options.day_first, options.seed)
    with open_input(options, [*options.by, options.cluster, options.label], may_lack_text=True) as texts:
        model = partial(chosen_model, options)
        comparison = compare_with_labels(texts, request, labelling, model, _is_rescored(options), options.voice)
    print_tables(comparison.tables, options)
    tell(comparison.notes)
    if comparison.labels:
        given = comparison.groups["labelled"].sum()
        tell([f"The model was worth {comparison.worth:,} labels, beside the {given:,} given."])
    if options.report:
        tell(write_report(comparison, options.report))


def _label_column(texts: Texts, options: Namespace) -> LabelColumn:
    return LabelColumn(texts, options.label, options.score, _order(options), options.scale)


def evaluate(options: Namespace) -> None:
    with open_input(options, [options.label], may_lack_text=True) as texts:
        model = partial(chosen_model, options)
        source = choose_source(texts, model, _is_rescored(options), options.voice, options.score, [options.label])
        evaluation = evaluate_table(texts, source, _label_column(texts, options), options.seed)
    print_tables(evaluation.tables, options)
    tell(evaluation.notes)


def fit(options: Namespace) -> None:
    with open_input(options, [options.label]) as texts:
        result = fit_table(
            texts, _label_column(texts, options), chosen_model(options), Path(options.output), options.seed
        )
    write_rows(list(result.measures.columns), result.measures.to_dict("records"), options.format, sys.stdout)
    tell([f"{result.verdict} To use the model: --model {options.output}"])


def aspects(options: Namespace) -> None:
    require_one_job(options.aspect, options.mentions, options.targets, options.by, options.report)
    require_other_output(options.targets)
    if options.report:
        require_page(options.report, 0 if options.input == "-" else options.input, options.words, options.targets)
    model = chosen_model(options)
    with open_input(options, [options.aspect, *options.by]) as texts:
        if options.aspect:
            columns, rows = rows_towards(texts, texts.find(options.aspect), model)
            write_rows(columns, _noting_absent_targets(rows), options.format, sys.stdout)
            return
        search = Search.of(model, options.targets, options.parser)
        if options.mentions:
            write_rows(*mention_table(texts, search), options.format, sys.stdout)
            return
        found = find_aspects(texts, search, options.min_count, options.by, options.period, options.day_first)
    if options.report:
        write_aspects(found, options.report)
    table = found.table()
    write_rows(list(table.columns), table.to_dict("records"), options.format, sys.stdout)
    if table.empty:
        tell(["Nothing is judged often enough; --mentions lists every mention."])
    elif table["low"].isna().any():
        tell([f"An aspect has no interval if fewer than {MIN_UNITS} texts name it."])


def _noting_absent_targets(rows: Iterator[Record]) -> Iterator[Record]:
    absent = 0
    for row in rows:
        absent += row["polarity"] is None
        yield row
    if absent:
        print(
            f"Rows with no score, since their text is empty or does not name their target: {absent:,}", file=sys.stderr
        )
