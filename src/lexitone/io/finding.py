"""Find the files that a user means by a path, a folder or a glob."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from lexitone.errors import LexitoneError

# What every search passes over: hidden files, Word's lock files, and the folder that a browser saves beside a page.
NOT_DOCUMENTS = re.compile(
    r"(?:^|/)(?:\.[^/.][^/]*|~\$[^/]*|__MACOSX|[^/]+_files|thumbs\.db|desktop\.ini)(?:/|$)", re.IGNORECASE
)
# And what else sits beside dumps and tables without being text to read.
SIDE_FILE = re.compile(
    rf"{NOT_DOCUMENTS.pattern}"
    r"|(?:^|/)(?:readme|licen[cs]e|sha\d*sums|md5sums|dumpstatus)(?:\.(?:md|txt|json))?$"
    r"|\.(?:css|js|png|jpe?g|gif|svg|ico|webp|woff2?|ttf)$",
    re.IGNORECASE,
)


def find_files(entries: Iterable[str], ignore: str | None = None, skip: re.Pattern[str] = SIDE_FILE) -> dict[str, bool]:
    """Each file's real path, and whether a search found it. The folder `ignore` is not searched."""
    found: dict[str, bool] = {}
    seen = {os.path.realpath(ignore)} if ignore else set()
    for entry in entries:
        path = Path(entry).expanduser()
        if path.is_file():
            found[str(path.resolve())] = False
            continue
        matches = [str(path)] if path.exists() else sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207
        files = [file for match in matches for file in _files_under(os.path.realpath(match), seen, skip)]
        if not files and not (matches and seen.issuperset(map(os.path.realpath, matches)) and found):
            raise LexitoneError(f"{entry}: " + ("holds no file to read" if matches else "no such file or folder"))
        found = dict.fromkeys(files, True) | found
    return dict(sorted(found.items()))


def find_documents(entries: Iterable[str]) -> list[str]:
    """Files inside the working folder get a relative path."""
    here = f"{Path.cwd().resolve()}/"
    return [path.removeprefix(here) for path in find_files(entries, skip=NOT_DOCUMENTS)]


def _files_under(path: str, seen: set[str], skip: re.Pattern[str]) -> list[str]:
    if not Path(path).is_dir():
        return [] if skip.search(Path(path).name) else [path]
    if path in seen:
        return []
    seen.add(path)
    files = []
    with os.scandir(path) as entries:
        for entry in entries:
            if not skip.search(entry.name):
                real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                files += _files_under(real, seen, skip) if entry.is_dir() else [real]
    return files


def common_folder(files: Iterable[str]) -> str:
    """The deepest one that holds them all, as seen from the working folder."""
    return os.path.relpath(os.path.commonpath([Path(file).absolute().parent for file in files] or [Path.cwd()]))
