"""A study's key: what was asked, and what raters must not see. It is named after its content and never changed."""

import hashlib
import json
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.files import read_json

FORMAT_VERSION = 1
KINDS = ("questionnaire", "ranking-check", "best-worst")
LABELS = "labels"  # A sample of a user's own rows.
STUDY_ID = re.compile(rf"(?:{'|'.join([*KINDS, LABELS])})-[0-9a-f]{{10}}", re.IGNORECASE)
Key = dict[str, Any]


class PoolTooSmall(LexitoneError):
    pass


def make_key(kind: str, questions: Sequence[dict[str, Any]], seed: int) -> Key:
    """Each question has `items`. They are numbered in a random order, so that a number gives nothing away."""
    shuffled = random.Random(seed).sample(questions, len(questions))
    numbered = [{"number": number, **question} for number, question in enumerate(shuffled, 1)]
    digest = hashlib.sha256(json.dumps(numbered, sort_keys=True).encode()).hexdigest()
    return {"format": FORMAT_VERSION, "kind": kind, "id": f"{kind}-{digest[:10]}", "questions": numbered}


def read_key(path: Path) -> Key:
    key = read_json(path)
    if not isinstance(key, dict) or not {"format", "kind", "id", "questions"} <= key.keys():
        raise LexitoneError(f"{path}: not the key of a study")
    if key["format"] != FORMAT_VERSION:
        raise LexitoneError(f"{path}: the key has format {key['format']}; upgrade Lexitone to read it")
    return key


def key_files(kind: str, places: Iterable[Path]) -> list[Path]:
    """`places` are keys, or folders that hold them."""
    found = (sorted(place.glob(f"{kind}-*.json")) if place.is_dir() else [place] for place in places)
    return [path for paths in found for path in paths]


def read_keys(kind: str, places: Iterable[Path]) -> dict[str, Key]:
    return {key["id"]: key for key in map(read_key, key_files(kind, places)) if key["kind"] == kind}


def answer_files(found: Mapping[str, bool], kind: str) -> list[Path]:
    """The files to score. Of those that a search `found`, only tables and this kind of study's keys count."""

    def is_wanted(path: Path) -> bool:
        is_table = path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", ".gz", ".zip") and not path.name.startswith(
            "~$"
        )
        return is_table or path.match(f"{kind}-*.json")

    return [Path(name) for name, searched in found.items() if not searched or is_wanted(Path(name))]
