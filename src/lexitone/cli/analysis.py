"""`lexitone compare`, `evaluate`, `fit` and `aspects`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from lexitone.analysis.aspects import find_aspects, rows_towards
from lexitone.analysis.comparison import compare_rows
from lexitone.analysis.evaluation import evaluate_scores
from lexitone.analysis.fitting import fit_model
from lexitone.analysis.labels import Labels
from lexitone.analysis.scored_texts import grouped_rows, is_scored, labelled_texts, with_scores
from lexitone.cli.inputs import chosen_model, open_input, print_tables
from lexitone.io.files import write_text
from lexitone.io.output import write_rows
from lexitone.io.progress import with_progress
from lexitone.io.records import Record
from lexitone.io.texts import Texts


def compare(options: Namespace) -> None:
    if options.report:
        from lexitone.report.comparison_page import comparison_page, require_other_file

        require_other_file(options.report, 0 if options.input == "-" else options.input, options.words)
    with open_input(options, [options.by, options.cluster]) as texts:
        is_as_scored = is_scored(texts) and not (options.model or options.fast or options.words or options.voice)
        model = None if is_as_scored else chosen_model(options)
        rows = grouped_rows(texts, options.by, options.cluster, model, options.voice)
        comparison = compare_rows(rows, options.by, options.cluster, options.period, options.day_first, options.seed)
    print_tables(comparison.tables, options)
    if options.report:
        write_text(options.report, comparison_page(comparison, model or chosen_model(options), options.voice))


def _labelled(options: Namespace) -> tuple[Texts, Labels]:
    order = options.order.split(",") if options.order else ()
    with open_input(options, [options.label]) as table:
        return labelled_texts(table, options.label, options.score, order)


def evaluate(options: Namespace) -> None:
    texts, labels = _labelled(options)
    print_tables(evaluate_scores(with_scores(texts, chosen_model(options)), labels, options.seed).tables, options)


def fit(options: Namespace) -> None:
    texts, labels = _labelled(options)
    result = fit_model(
        list(map(texts.text, texts.records)), labels, chosen_model(options), Path(options.output), options.seed
    )
    write_rows(list(result.measures.columns), result.measures.to_dict("records"), options.format, sys.stdout)
    print(f"{result.verdict} To use the model: --model {options.output}", file=sys.stderr)


def aspects(options: Namespace) -> None:
    model = chosen_model(options)
    with open_input(options, [options.aspect]) as texts:
        texts.records = iter(with_progress(texts.records, "rows"))
        if options.aspect:
            columns, rows = rows_towards(texts, texts.find(options.aspect), model)
            write_rows(columns, _noting_absent_targets(rows), options.format, sys.stdout)
            return
        from lexitone.analysis.parsers import parsed_sentences

        parsed = parsed_sentences(map(texts.text, texts.records), options.parser, model)
        table = find_aspects(parsed, model, options.min_count, options.seed)
    write_rows(list(table.columns), table.to_dict("records"), options.format, sys.stdout)


def _noting_absent_targets(rows: Iterator[Record]) -> Iterator[Record]:
    absent = 0
    for row in rows:
        absent += row["polarity"] is None
        yield row
    if absent:
        print(
            f"Rows with no score, since their text is empty or does not name their target: {absent:,}", file=sys.stderr
        )
