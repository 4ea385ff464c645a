"""The frame round every rule's script: output goes to the log, and a failure is shown as one line."""

import errno
import gc
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from lexitone.errors import LexitoneError, describe, printable

ERROR_PREFIX, NOTE_PREFIX = "lexitone: error: ", "lexitone: note: "
# Jobs hold millions of objects and make few cycles, so collecting after every 700, as Python does, wastes time.
COLLECT_EVERY = 100_000
OPTION_SETTINGS = {
    "--column": "collection_column",
    "--sheet": "collection_sheet",
    "--encoding": "collection_encoding",
    "--header": "collection_header: true",
    "--no-header": "collection_header: false",
    "--lines": "collection_lines: true",
    "--documents": "collection_documents: true",
    "--input": "collection_documents: false",
    "--day-first": "compare_day_first: true",
    "--month-first": "compare_day_first: false",
    "--period": "compare_period",
    "--by": "compare_by",
    "--size": "compare_sample",
    "--score": "compare_score",
    "--label": "compare_label",
    "--answers": "compare_answers",
    "--order": "label_order",
    "--scale LOW HIGH": "label_scale: [LOW, HIGH]",
}


def tell(note: str) -> None:
    """Say something that the person waiting should see, even in a quiet run."""
    print(NOTE_PREFIX + printable(note), file=sys.__stderr__, flush=True)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Snakemake would wrap an exception raised while it plans in a traceback."""
    try:
        yield
    except (LexitoneError, OSError) as error:
        print(ERROR_PREFIX + describe(error), file=sys.stderr, flush=True)
        os._exit(2)


@contextmanager
def naming_settings() -> Iterator[None]:
    """An error that advises an option of the command advises its setting instead."""
    try:
        yield
    except LexitoneError as error:
        raise LexitoneError(in_settings(str(error))) from None


def in_settings(advice: str) -> str:
    return re.sub("|".join(OPTION_SETTINGS), lambda option: f"`{OPTION_SETTINGS[option[0]]}`", advice)


@contextmanager
def running() -> Iterator[SimpleNamespace]:
    """Yield the job: its `input`, `output` and `wildcards`, and each of its settings by name.

    `config` is only for what cannot change a result: a change to it reruns nothing.
    """
    snakemake = sys.modules["__main__"].snakemake
    gc.set_threshold(COLLECT_EVERY)
    try:
        log = Path(snakemake.log[0]).open("w", encoding="utf-8", errors="replace", buffering=1)  # noqa: SIM115
        sys.stdout = sys.stderr = log
        files = {"input": snakemake.input, "output": snakemake.output, "wildcards": snakemake.wildcards}
        yield SimpleNamespace(**files, **snakemake.params.settings, config=snakemake.config)
        gc.freeze()  # Or the exit would search them all once more.
    except KeyboardInterrupt:
        os._exit(130)
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            error.filename = error.filename or snakemake.output[0]
        line = ERROR_PREFIX + describe(error)
        print(line, file=sys.__stderr__, flush=True)
        with suppress(OSError):  # The disk may be full; dropping the unfinished outputs makes room for the log.
            for output in filter(Path.is_file, map(Path, snakemake.output)):
                os.truncate(output, 0)  # It may still be open.
                output.unlink()
            print(traceback.format_exc() + line, flush=True)
        os._exit(1)
