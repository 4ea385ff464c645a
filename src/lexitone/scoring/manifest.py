"""A model is a folder whose model.json says its kind and its format. docs/outputs.md describes each kind."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.files import read_json, sha256, write_json

MANIFEST = "model.json"
SHIPPED = Path(__file__).with_name("shipped")
SHIPPED_WORDS, SHIPPED_CONTEXT = SHIPPED / "english", SHIPPED / "context"
EARLIER_WORDS = SHIPPED / "earlier-english"  # That of 0.2.0 to 0.4.0, for the models that were fitted on it.
# The newest format of each kind. Every earlier one opens too.
FORMATS = {"word": 2, "context": 2, "fitted": 2}


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise LexitoneError(f"{folder}: not a model; a model is a folder with a {MANIFEST}")
    manifest = read_json(folder / MANIFEST)
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise LexitoneError(f"{folder / MANIFEST}: not the description of a Lexitone model")
    kind = manifest.setdefault("kind", "word")  # Format 1 had no other.
    if manifest["format"] > FORMATS.get(kind, 0):
        raise LexitoneError(f"{folder}: a {kind} model of format {manifest['format']}; upgrade Lexitone to read it")
    return manifest


def write_manifest(folder: Path, kind: str, description: Mapping[str, Any]) -> None:
    write_json(folder / MANIFEST, {"kind": kind, "format": FORMATS[kind], **description})


def checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: sha256(folder / name) for name in names}


def require_intact(folder: Path, recorded: Mapping[str, str]) -> None:
    for name, digest in recorded.items():
        if not (folder / name).is_file():
            raise LexitoneError(f"{folder}: the model lacks its {name}")
        if sha256(folder / name) != digest:
            raise LexitoneError(f"{folder / name}: the file is damaged or was edited; give your own terms with --words")
