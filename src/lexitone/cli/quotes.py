"""`lexitone quotes`."""

import sys
from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

from lexitone.cli.output import write_rows
from lexitone.corpus.extract import Extractor
from lexitone.corpus.shards import find_files
from lexitone.text.spans import Kind, displayed
from lexitone.text.table import get_language
from lexitone.text.tokens import span_finder


def quotes(options: Namespace) -> None:
    language = get_language(options.language.lower())
    find_spans = span_finder(language, options.method)
    articles = Extractor(language, options.method).read(map(Path, find_files([options.file])))
    rows = (
        {"article": article.title, "kind": kind.name.lower(), "text": displayed(text)}
        for article in articles
        for kind, text in find_spans(article.paragraphs)
        if kind != Kind.PROSE and text.strip()
    )
    first = list(islice(rows, 1))  # A file that cannot be read gets no header.
    write_rows(["article", "kind", "text"], chain(first, rows), options.format, sys.stdout)
