"""What a run leaves for `lookup` and `diff`. This needs no pandas, so that a lookup starts at once."""

from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike, read_json

# Of lexicon.tsv and expressions.tsv.
COLUMNS = ("word", "quoted", "total", "quote_score", "subjectivity", "low", "high", "percentile", "polarity", "loaded")
COUNTED = Path("work", "counted.json")


def run_folder(folder: PathLike) -> Path:
    """A run's `outdir`, also if the user names the folder in which it ran, or one of its files."""
    path = Path(folder).expanduser()
    if not path.exists():
        raise LexitoneError(f"{folder}: no such folder")
    if path.is_file():
        return path.parent
    return path / "results" if (path / "results").is_dir() and not list(path.glob("*.tsv")) else path


def counted_in(folder: Path) -> dict[str, Any]:
    """The run's `corpus`, `shards`, `language` and `method`; or nothing, if it is from before they were recorded."""
    return dict(read_json(folder / COUNTED)) if (folder / COUNTED).is_file() else {}
