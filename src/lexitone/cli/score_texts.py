"""`lexitone score` and `lexitone phrases`."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from lexitone.cli.inputs import chosen_model, open_input, require_other_output
from lexitone.errors import LexitoneError, printable
from lexitone.io.output import write_rows
from lexitone.io.sorting import sort_rows
from lexitone.io.texts import Texts, from_lines
from lexitone.scoring.rows import Options, scored_table

FILE_NAME = re.compile(r"[^\n]{1,240}\.\w{2,8}")
CORPUS_SUFFIXES = {".zip", ".tar", ".tgz", ".html", ".htm", ".xml", ".zim"}


def score(options: Namespace) -> None:
    if sum(map(bool, (options.texts, options.input, options.documents))) > 1:
        raise LexitoneError("give texts, --input or --documents, and only one of them")
    if files := [text for text in options.texts if FILE_NAME.fullmatch(text) and _exists(text)]:
        raise LexitoneError(
            f"{files[0]} is a file: put --input before a table of texts, or --documents before documents"
        )
    if options.documents:
        _score_documents(options)
        return
    if not options.texts and not options.input and sys.stdin.isatty():
        print("Type one text a line, and end with Ctrl-D.", file=sys.stderr)
        options.texts = sys.stdin.readlines() or [""]
    with nullcontext(from_lines(options.texts)) if options.texts else open_input(options) as texts:
        _print_scores(
            texts,
            options,
            Options(options.by_sentence, options.explain, options.voice, probabilities=options.probabilities),
        )


def _exists(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):  # A text may be no possible path.
        return False


def _score_documents(options: Namespace) -> None:
    from lexitone.analysis.document_rows import document_texts
    from lexitone.io.documents.readers import Unread
    from lexitone.io.finding import find_documents

    unread: list[str] = []
    faults = 0

    def tell(found: Unread) -> None:
        nonlocal faults
        unread.append(found.problem)
        faults += found.is_fault
        print(f"lexitone: not read: {printable(found.problem)}", file=sys.stderr)

    paths = find_documents(options.documents)
    require_other_output(*paths, options.words)
    scoring = Options(
        options.by_sentence,
        options.explain,
        options.voice or "all",
        keep_text=False,
        probabilities=options.probabilities,
    )
    _print_scores(document_texts(paths, tell, options.encoding), options, scoring, unread)
    if faults:
        sys.stdout.flush()
        raise LexitoneError(f"{faults:,} {'file' if faults == 1 else 'files'} could not be read")


def _print_scores(texts: Texts, options: Namespace, scoring: Options, unread: Sequence[str] = ()) -> None:
    model = chosen_model(options)
    if options.format == "html":
        if options.probabilities:
            raise LexitoneError("--probabilities adds columns to a table, and --format html has none")
        from lexitone.report.highlights_page import highlighted

        sys.stdout.writelines(highlighted(texts, model, scoring.voice, options.sort, options.descending, unread))
        return
    if sys.stdout.isatty() and not options.sort:  # Rows on the screen are progress enough.
        texts.expected_rows = None
    columns, rows = scored_table(texts, model, scoring, check_language=not options.texts)
    if options.sort:
        rows = sort_rows(rows, options.sort, options.descending)
    write_rows(columns, rows, options.format, sys.stdout)


def phrases(options: Namespace) -> None:
    from lexitone.analysis.parsers import parser_for
    from lexitone.analysis.phrases import noun_phrases
    from lexitone.corpus.extract import Extractor
    from lexitone.io.finding import find_files
    from lexitone.text.lookup import get_language

    model, path = chosen_model(options), Path(options.input)
    if path.is_dir() or CORPUS_SUFFIXES.intersection(path.suffixes[-2:]):
        files = find_files([options.input])
        require_other_output(*files)
        articles = Extractor(get_language(model.model.language.code)).read(map(Path, files))
        paragraphs = (text for article in articles for text, _ in article.paragraphs)
        counts = noun_phrases(paragraphs, parser_for(options.parser, model.model.language.code), options.min_words)
    else:
        with open_input(options) as texts:
            parser = parser_for(options.parser, model.model.language.code)
            counts = noun_phrases(map(texts.text, texts.records), parser, options.min_words)
    table = Texts(["phrase", "count"], "phrase", ({"phrase": each, "count": counts[each]} for each in sorted(counts)))
    columns, rows = scored_table(table, model, Options(explain=options.explain), check_language=False)
    write_rows(columns, sort_rows(rows, "polarity", descending=True), options.format, sys.stdout)
