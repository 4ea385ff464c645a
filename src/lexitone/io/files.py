"""Small file helpers: checksums, JSON and writes that appear whole or not at all."""

import hashlib
import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError

PathLike = str | os.PathLike[str]


def sha256(path: PathLike) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def write_json(path: PathLike, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def read_json(path: PathLike) -> Any:
    try:
        return json.loads(Path(path).read_bytes())
    except ValueError as error:
        raise LexitoneError(f"{path}: not valid JSON ({error})") from None


def is_same_file(first: PathLike | int, second: PathLike | int) -> bool:
    """Whether two paths or open descriptors lead to one regular file, however they are spelt."""
    try:
        one, other = os.stat(first), os.stat(second)  # noqa: PTH116
    except OSError:
        return False
    return stat.S_ISREG(one.st_mode) and os.path.samestat(one, other)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("LEXITONE_CACHE") or user_cache_path("lexitone")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def require_no_input(report: PathLike, inputs: Iterable[PathLike | int | None]) -> None:
    if any(each is not None and is_same_file(report, each) for each in inputs):
        raise LexitoneError(f"{report} is also an input, which the report would overwrite")
