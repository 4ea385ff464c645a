"""`lexitone study score`."""

import sys
from argparse import Namespace
from pathlib import Path

from lexitone.cli.output import write_rows
from lexitone.corpus.shards import find_files
from lexitone.errors import LexitoneError
from lexitone.studies.keys import answer_files
from lexitone.studies.scoring import score_study

DEFAULT_KEYS = Path("results/studies/keys")


def study(options: Namespace) -> None:
    files = answer_files(find_files(options.files), options.kind)
    beside = {path.parent.parent / "keys" for path in files}  # For a sheet that was filled in where it was written.
    usual = [] if any(path.suffix == ".json" for path in files) else sorted({DEFAULT_KEYS, *beside})
    places = [Path(options.key)] if options.key else list(filter(Path.is_dir, usual))
    tables = score_study(options.kind, files, places, options.seed)
    if options.table and options.table not in tables:
        raise LexitoneError(f"there is no table '{options.table}'; there are: {', '.join(tables)}")
    for_reading = options.format == "table" or (not options.format and sys.stdout.isatty())
    names = [options.table] if options.table else list(tables) if for_reading else list(tables)[:1]
    for name in names:
        if len(names) > 1:
            print(f"\n{name}")
        write_rows(list(tables[name].columns), tables[name].to_dict("records"), options.format, sys.stdout)
