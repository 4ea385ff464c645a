"""`lexitone score` and `lexitone phrases`."""

import codecs
import re
import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from lexitone.cli.output import write_rows
from lexitone.errors import LexitoneError
from lexitone.model.batch import scored_table, sort_rows
from lexitone.model.inputs import Texts, from_lines, open_texts
from lexitone.model.scorer import Model, as_text

FILE_NAME = re.compile(r".{1,60}\.\w{2,7}")
CORPUS_SUFFIXES = {".zip", ".tar", ".tgz", ".html", ".htm", ".xml", ".zim"}


def _open_input(options: Namespace) -> AbstractContextManager[Texts]:
    try:
        codecs.lookup(options.encoding or "utf-8")
    except LookupError:
        raise LexitoneError(f"--encoding: '{options.encoding}' is not an encoding") from None
    return open_texts(options.input or "-", options.column, options.sheet, options.encoding)


def score(options: Namespace) -> None:
    if options.texts and options.input:
        raise LexitoneError("give either texts or --input, not both")
    if len(options.texts) == 1 and FILE_NAME.fullmatch(options.texts[0]) and Path(options.texts[0]).is_file():
        raise LexitoneError(f"to score the file {options.texts[0]}, put --input before its name")
    if not options.texts and not options.input and sys.stdin.isatty():
        print("Type one text a line, and end with Ctrl-D.", file=sys.stderr)
        options.texts = sys.stdin.readlines() or [""]
    model = Model(options.model, options.words)
    with nullcontext(from_lines(options.texts)) if options.texts else _open_input(options) as texts:
        columns, rows = scored_table(texts, model, options.by_sentence, options.explain)
        if options.sort:
            rows = sort_rows(rows, options.sort, options.descending)
        write_rows(columns, rows, options.format, sys.stdout)


def phrases(options: Namespace) -> None:
    from lexitone.corpus.extract import Extractor
    from lexitone.corpus.shards import find_files
    from lexitone.polarity.phrases import load_parser, noun_phrases
    from lexitone.text.table import get_language

    model = Model(options.model, options.words)
    path = Path(options.input)
    if path.is_dir() or CORPUS_SUFFIXES.intersection(path.suffixes[-2:]):
        articles = Extractor(get_language(model.language.code)).read(map(Path, find_files([options.input])))
        texts = (text for article in articles for text, _ in article.paragraphs)
        counts = noun_phrases(texts, load_parser(_parser(options, model)), options.min_words)
    else:
        with _open_input(options) as table:
            texts = (as_text(record.get(table.text_column)) for record in table.records)
            counts = noun_phrases(texts, load_parser(_parser(options, model)), options.min_words)
    records = ({"phrase": phrase, "count": count} for phrase, count in sorted(counts.items()))
    columns, rows = scored_table(Texts(["phrase", "count"], "phrase", records), model, explain=options.explain)
    write_rows(columns, sort_rows(rows, "polarity", descending=True), options.format, sys.stdout)


def _parser(options: Namespace, model: Model) -> str | Path:
    from lexitone.resources.cache import fetch
    from lexitone.resources.registry import Shelf

    if options.parser:
        return str(options.parser)
    shelf, name = Shelf(), f"spacy_{model.language.code}"
    if not shelf.has(name):
        raise LexitoneError(f"name a spaCy pipeline for the language '{model.language.code}' with --parser")
    return fetch(shelf.request(name))
