"""`lexitone quotes`."""

import sys
from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

from lexitone.cli.inputs import require_other_output
from lexitone.corpus.extract import Extractor
from lexitone.corpus.tokens import span_finder
from lexitone.io.finding import find_files
from lexitone.io.output import write_rows
from lexitone.text.lookup import get_language
from lexitone.text.spans import Kind, displayed


def quotes(options: Namespace) -> None:
    language = get_language(options.language.lower())
    find_spans = span_finder(language, options.method)
    files = find_files([options.file])
    require_other_output(*files)
    articles = Extractor(language, options.method).read(map(Path, files))
    rows = (
        {"article": article.title, "kind": kind.name.lower(), "text": displayed(text)}
        for article in articles
        for kind, text in find_spans(article.paragraphs)
        if kind != Kind.PROSE and text.strip()
    )
    first = list(islice(rows, 1))  # A file that cannot be read gets no header.
    write_rows(["article", "kind", "text"], chain(first, rows), options.format, sys.stdout)
