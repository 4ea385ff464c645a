"""`lexitone check`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain

from lexitone.analysis.checking import Checker, Finding, read_allowed
from lexitone.errors import LexitoneError, describe, printable
from lexitone.io.drafts.draft import find_drafts
from lexitone.io.output import write_rows
from lexitone.io.progress import with_progress
from lexitone.scoring.loading import load_model


def check(options: Namespace) -> int:
    """The exit status is 1 if there is a finding. A file that cannot be read does not cost the rest."""
    files, allowed = find_drafts(options.files), list(chain(*map(read_allowed, options.allow)))
    checker = Checker(load_model(options.model, fast=options.fast), allowed, options.threshold)
    counts = {"found": 0, "unread": 0}

    def findings() -> Iterator[Finding]:
        for file in files if sys.stdout.isatty() else with_progress(files, "files", files.__len__):
            try:
                found = checker.check(file, options.encoding)
            except LexitoneError as error:
                print(f"lexitone: not read: {describe(error)}", file=sys.stderr)
                counts["unread"] += 1
            else:
                counts["found"] += len(found)
                yield from found

    if options.format:
        write_rows(Finding._fields, map(Finding._asdict, findings()), options.format, sys.stdout)
    else:
        for file, line, column, text, loaded in findings():
            print(printable(f'{file}:{line}:{column}: "{text}" is loaded ({loaded:.2f})'))
    if counts["unread"]:
        sys.stdout.flush()
        raise LexitoneError(f"files that could not be read: {counts['unread']:,}")
    return int(bool(counts["found"]))
