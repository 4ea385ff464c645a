"""`lexitone study score`."""

from argparse import Namespace
from pathlib import Path

from lexitone.cli.inputs import print_tables, require_other_output, tell
from lexitone.io.finding import find_files
from lexitone.studies.keys import answer_files
from lexitone.studies.outcomes import score_study

DEFAULT_KEYS = Path("results/studies/keys")


def study(options: Namespace) -> None:
    files = answer_files(find_files(options.files), options.kind)
    require_other_output(*map(str, files))
    beside = {path.parent.parent / "keys" for path in files}  # For a sheet that was filled in where it was written.
    usual = [] if any(path.suffix == ".json" for path in files) else sorted({DEFAULT_KEYS, *beside})
    places = [Path(options.key)] if options.key else list(filter(Path.is_dir, usual))
    tables = score_study(options.kind, files, places, options.seed, lambda note: tell([note]))
    print_tables(tables, options)
