"""What Snakemake does not notice by itself: changed library code, and a file replaced by an older one."""

import ast
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import lexitone
from lexitone.files import PathLike, sha256

PACKAGE = Path(lexitone.__file__).parent
DATA_SUFFIXES = (".toml", ".html", ".css", ".js")
HASHED_BYTES = 4 << 20
# These shape messages and logs, never results.
INERT_MODULES = ("lexitone.errors", "lexitone.progress", "lexitone.workflow.job")


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@cache
def _inspect(path: Path) -> tuple[str, list[Path]]:
    """A hash of one file's meaning, and the modules and data files that it names."""
    if path.suffix != ".py":
        return sha256(path), []
    tree = ast.parse(path.read_bytes())
    used = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str) and node.value.endswith(DATA_SUFFIXES):
                used.append(path.parent / node.value)
        elif isinstance(node, ast.ImportFrom):
            if node.module and node.module.startswith("lexitone.") and node.module not in INERT_MODULES:
                used.append(PACKAGE.joinpath(*node.module.split(".")[1:]).with_suffix(".py"))
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False):
            del node.body[0]
    return _digest(ast.unparse(tree)), [each for each in used if each.is_file()]


@cache
def code_hash(script: Path) -> str:
    """Changes when the script, or any module or data table that it reaches, changes in more than comments."""
    seen, queue = {script}, [script]
    while queue:
        new = set(_inspect(queue.pop())[1]) - seen
        seen |= new
        queue += new
    return _digest(sorted(_inspect(path)[0] for path in seen))


def stamp(*paths: PathLike | None) -> str:
    """Changes when a user's file does: by content if it is small, by size and time otherwise."""
    files = [Path(path) for path in paths if path and Path(path).is_file()]
    return _digest([sha256(file) if file.stat().st_size <= HASHED_BYTES else quick_stamp([file]) for file in files])


def quick_stamp(paths: Iterable[PathLike]) -> str:
    return _digest([(status.st_size, status.st_mtime_ns) for status in map(os.stat, paths)])


def step_settings(script: Path, **values: Any) -> Callable[[Any], dict[str, Any]]:
    """A rule's one param: exactly its settings, and its code's hash. A value may be a function of the wildcards."""

    def settings(wildcards: Any) -> dict[str, Any]:
        resolved = {name: value(wildcards) if callable(value) else value for name, value in values.items()}
        return dict(json.loads(json.dumps({**resolved, "code": code_hash(script)})))

    return settings
