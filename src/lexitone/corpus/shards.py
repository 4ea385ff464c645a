"""Find a corpus's files, and divide them among jobs."""

import glob
import hashlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lexitone.corpus.formats import SIDE_FILE, recognise
from lexitone.errors import LexitoneError
from lexitone.files import read_json, write_json

# With more new files than this, small ones share a job: starting one costs as much as reading 300 pages.
FEW_FILES = 16
UNCOMPRESSED_RATIO = 8
MAX_BUNDLE_FILES = 20_000
MAX_PARTS = 2000
UNCOMPRESSED = (".html", ".htm", ".xml", ".txt", ".json", ".jsonl", ".ndjson")


@dataclass(frozen=True)
class Shard:
    files: tuple[str, ...]
    size: int
    part: int = 0
    parts: int = 1
    one_of_many: bool = False  # Found by searching, not named by the user.

    @property
    def name(self) -> str:
        label = re.sub(r"[^A-Za-z0-9]+", "-", Path(self.files[0]).name).strip("-")[:40]
        digest = hashlib.sha256(os.fsencode("\n".join(self.files))).hexdigest()[:10]
        return f"{label}-{digest}" + (f"-{self.part + 1}of{self.parts}" if self.parts > 1 else "")


def find_files(entries: Iterable[str], ignore: str | None = None) -> dict[str, bool]:
    """Each file's real path, and whether a search found it. The folder `ignore` is not searched."""
    found: dict[str, bool] = {}
    seen = {os.path.realpath(ignore)} if ignore else set()
    for entry in entries:
        path = Path(entry).expanduser()
        if path.is_file():
            found[str(path.resolve())] = False
            continue
        matches = [str(path)] if path.exists() else sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207
        files = [file for match in matches for file in _files_under(os.path.realpath(match), seen)]
        if not files and not (matches and seen.issuperset(map(os.path.realpath, matches)) and found):
            raise LexitoneError(f"{entry}: " + ("holds no file to read" if matches else "no such file or folder"))
        found = dict.fromkeys(files, True) | found
    return dict(sorted(found.items()))


def _files_under(path: str, seen: set[str]) -> list[str]:
    if not Path(path).is_dir():
        return [] if SIDE_FILE.search(Path(path).name) else [path]
    if path in seen:
        return []
    seen.add(path)
    files = []
    with os.scandir(path) as entries:
        for entry in entries:
            if not SIDE_FILE.search(entry.name):
                real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                files += _files_under(real, seen) if entry.is_dir() else [real]
    return files


def in_parts(file: str, size: int, shard_bytes: float, one_of_many: bool = False) -> list[Shard]:
    parts = min(max(math.ceil(size / shard_bytes), 1), MAX_PARTS)
    parts += parts % 2 if parts > 1 else 0  # An odd one out would leave a core idle.
    return [Shard((file,), size // parts, part, parts, one_of_many) for part in range(parts)]


def plan_shards(files: dict[str, bool], shard_bytes: float, record: Path) -> list[Shard]:
    """Split large files and bundle small ones. `record` remembers the bundles, so new files never disturb old ones."""
    try:
        sizes = {file: os.stat(file).st_size for file in files}  # noqa: PTH116
    except OSError as error:
        raise LexitoneError(f"{error.filename}: {error.strerror}") from None
    shards, small, enterprise = [], {}, defaultdict(list)
    for file, size in sizes.items():
        load = size / UNCOMPRESSED_RATIO if file.endswith(UNCOMPRESSED) else size
        kind = _kind(file) if load > shard_bytes or "json" in file[-12:] else ""
        if kind == "enterprise":  # A page's versions may be in different files, and must meet in one job.
            enterprise[Path(file).parent].append(file)
        elif kind == "splittable":
            shards += in_parts(file, size, shard_bytes * size / load, files[file])
        elif files[file] and load < shard_bytes / 8:
            small[file] = load
        else:
            shards.append(Shard((file,), size, one_of_many=files[file]))
    groups = [*enterprise.values(), *_bundles(small, shard_bytes, record)]
    return shards + [Shard(tuple(group), sum(sizes[file] for file in group), one_of_many=True) for group in groups]


def _kind(file: str) -> str:
    from lexitone.streams import decompressed, is_bzip2, naming

    with suppress(LexitoneError), naming(file), Path(file).open("rb") as raw:  # The job will report any fault.
        magic = raw.read(4)
        raw.seek(0)
        head, stream = decompressed(raw)
        kind = recognise(file, head)
        if kind == "json" and b'"identifier"' in head and b'"name"' in head:
            return "enterprise"
        is_utf8_xml = kind == "xml" and b"\0" not in head
        if (is_utf8_xml and (stream is raw or is_bzip2(magic))) or kind in ("parquet", "zim"):
            return "splittable"
    return ""


def _bundles(loads: dict[str, float], shard_bytes: float, record: Path) -> list[list[str]]:
    recorded = []
    with suppress(OSError, LexitoneError):
        recorded = read_json(record)
    bundles = [kept for bundle in recorded if (kept := [file for file in bundle if file in loads])]
    placed = {file for bundle in bundles for file in bundle}
    new = [file for file in loads if file not in placed]
    if len(new) <= FEW_FILES:
        bundles += [[file] for file in new]
    else:
        total = sum(loads[file] for file in new)
        count = math.ceil(max(total / shard_bytes, len(new) / MAX_BUNDLE_FILES))
        count += count % 2
        bundles += [new[start::count] for start in range(min(count, len(new)))]
    if bundles != recorded:
        write_json(record, bundles)
    return bundles
