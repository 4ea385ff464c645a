"""What the commands that read texts have in common."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from lexitone.errors import LexitoneError, printable
from lexitone.io.files import is_same_file
from lexitone.io.output import write_rows
from lexitone.io.tables import STANDARD_INPUT
from lexitone.io.texts import Layout, Texts, open_texts
from lexitone.scoring.loading import load_model
from lexitone.scoring.scorer import Scorer


def chosen_model(options: Namespace) -> Scorer:
    return load_model(options.model, options.words, options.fast)


def require_other_output(*inputs: str | None) -> None:
    """With `>>`, a command would read what it writes, for ever."""
    with suppress(OSError):  # Standard output or input may be no file at all.
        for path in filter(None, inputs):
            if is_same_file(sys.stdin.fileno() if path == STANDARD_INPUT else path, sys.stdout.fileno()):
                raise LexitoneError(f"{path} is both the input and the output; write to another file")


@contextmanager
def open_input(
    options: Namespace, other_columns: Sequence[str | None] = (), may_lack_text: bool = False
) -> Iterator[Texts]:
    path, others = options.input or STANDARD_INPUT, list(filter(None, other_columns))
    require_other_output(path, getattr(options, "words", None))
    shape = options.column, options.sheet, options.encoding, options.header, options.lines
    with open_texts(path, Layout(*shape, others, may_lack_text)) as texts:
        tell(texts.notes)
        yield texts


def tell(notes: Iterable[str]) -> None:
    sys.stdout.flush()
    for note in notes:
        print(printable(note), file=sys.stderr)


def print_tables(tables: Mapping[str, Any], options: Namespace) -> None:
    """All of a command's data frames on a terminal. A program gets the first, unless `--table` names another."""
    if options.table and options.table not in tables:
        raise LexitoneError(f"there is no table '{options.table}'; there are: {', '.join(tables)}")
    for_reading = options.format == "table" or (not options.format and sys.stdout.isatty())
    names = [options.table] if options.table else list(tables) if for_reading else list(tables)[:1]
    for name in names:
        if len(names) > 1:
            print(f"\n{name}")
        write_rows(list(tables[name].columns), tables[name].to_dict("records"), options.format, sys.stdout)
