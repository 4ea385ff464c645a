"""`lexitone lookup` and `lexitone diff`."""

import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from lexitone.cli.inputs import tell
from lexitone.errors import printable
from lexitone.io.output import write_rows
from lexitone.io.records import Record
from lexitone.subjectivity.entry_search import LOOKUP_COLUMNS, Lexicon

MAX_WIDTH = 110


def lookup(options: Namespace) -> None:
    lexicon = Lexicon(options.lexicon)
    rows = lexicon.look_up(options.words)
    if options.format == "table" or (not options.format and sys.stdout.isatty()):
        width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
        for line in (line for row in rows for line in _card(row)):
            print(textwrap.fill(printable(line), width, subsequent_indent="    "))
    else:
        write_rows(LOOKUP_COLUMNS, rows, options.format, sys.stdout)
        tell(f"{row['query']}: {row['note']}" for row in rows if row["note"])
    tell(lexicon.notes)


def _card(row: Record) -> Iterator[str]:
    """Thirteen columns would not fit a screen."""
    if row["total"] is None:
        yield f"{row['word']}: {row['note']}"
        return
    yield row["word"] + (f" ({row['note']})" if row["note"] else "")
    shown = {
        "quote_score": "quoted in {quoted:,} of {total:,} uses",
        "high": "subjectivity {subjectivity:.2g} ({low:.2g} to {high:.2g})",
        "percentile": "percentile {percentile:.1f}",
        "polarity": "polarity {polarity:+.2f}",
        "loaded": "loaded {loaded:.2f}",
    }
    yield "  " + ", ".join(form.format(**row) for name, form in shown.items() if row[name] is not None)
    yield from (f'  "{each["text"]}" ({each["article"]})' for each in row["quotations"])


def diff(options: Namespace) -> None:
    from lexitone.report.aspects_page import require_page
    from lexitone.report.diff_page import write_diff
    from lexitone.subjectivity.changes import compare_runs, require_rate

    if options.report:
        require_page(options.report)
    require_rate(options.fdr)
    changes = compare_runs(*options.runs)
    found = changes.found(options.fdr)
    if options.report:
        write_diff(changes, options.report, options.fdr)
    write_rows(list(found.columns), found.to_dict("records"), options.format, sys.stdout)
    tell([f"{len(found):,} of {len(changes.table):,} tested words have a q of {options.fdr:g} or less."])
