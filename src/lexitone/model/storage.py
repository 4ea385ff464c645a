"""A model on disk: model.json and words.tsv.gz. docs/outputs.md describes both."""

import gzip
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.files import read_json, replacing, sha256, write_json

FORMAT_VERSION = 1
DESCRIPTION, WORDS = "model.json", "words.tsv.gz"
HEADER = "term\tpolarity\tweight\tsubjectivity"
# Polarity, its weight in a mean, and subjectivity.
WordRow = tuple[float | None, float, float | None]


def to_unit_range(log_odds: float) -> float:
    """Squash to 0..1. The tails are long, so that single words, whose values are extreme, keep their order."""
    return 0.5 + math.atan(log_odds) / math.pi


def from_unit_range(subjectivity: float) -> float:
    return math.tan((min(max(subjectivity, 0.005), 0.995) - 0.5) * math.pi)


class WordTable(Mapping[str, WordRow]):
    """Rows are parsed when they are asked for, so that a model opens in a moment."""

    def __init__(self, text: str) -> None:
        self.lines = dict(line.split("\t", 1) for line in text.split("\n")[1:-1])

    def get(self, term: str, default: Any = None) -> Any:
        line = self.lines.get(term)  # Mapping's own `get` pays for an exception.
        return _row(line) if line else default

    def __getitem__(self, term: str) -> WordRow:
        return _row(self.lines[term])

    def __contains__(self, term: object) -> bool:
        return term in self.lines

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def put(self, term: str, row: WordRow) -> None:
        self.lines[term] = _cells(row)


def _row(line: str) -> WordRow:
    polarity, weight, subjectivity = line.split("\t")
    return float(polarity) if polarity else None, float(weight), float(subjectivity) if subjectivity else None


def _cells(row: WordRow) -> str:
    return "\t".join("" if value is None else f"{value:.4g}" for value in row)


def save_model(folder: Path, description: Mapping[str, Any], words: Mapping[str, WordRow]) -> None:
    lines = [HEADER, *(f"{term}\t{_cells(words[term])}" for term in sorted(words)), ""]
    with replacing(folder / WORDS) as scratch:
        scratch.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    write_json(folder / DESCRIPTION, {"format": FORMAT_VERSION, "words_sha256": sha256(folder / WORDS), **description})


def open_model(folder: Path) -> tuple[dict[str, Any], WordTable]:
    if not (folder / DESCRIPTION).is_file() or not (folder / WORDS).is_file():
        raise LexitoneError(f"{folder}: not a model; a model is a folder with {DESCRIPTION} and {WORDS}")
    description = read_json(folder / DESCRIPTION)
    if not isinstance(description, dict) or not {"format", "words_sha256", "language", "grammar"} <= description.keys():
        raise LexitoneError(f"{folder / DESCRIPTION}: not the description of a Lexitone model")
    if description["format"] != FORMAT_VERSION:
        raise LexitoneError(f"{folder}: the model has format {description['format']}; upgrade Lexitone to read it")
    if sha256(folder / WORDS) != description["words_sha256"]:
        raise LexitoneError(f"{folder / WORDS}: the file is damaged or was edited; give your own terms with --words")
    return description, WordTable(gzip.decompress((folder / WORDS).read_bytes()).decode())
