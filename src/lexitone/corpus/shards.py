"""Divide a corpus's files among jobs."""

import hashlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexitone.corpus.formats import recognise
from lexitone.errors import LexitoneError
from lexitone.io.streams import decompressed, is_bzip2, naming

# With more new files than this, small ones share a job: starting one costs as much as reading 300 pages.
FEW_FILES = 16
UNCOMPRESSED_RATIO = 8
MAX_BUNDLE_FILES = 20_000
MAX_PARTS = 2000
UNCOMPRESSED = (".html", ".htm", ".xml", ".txt", ".json", ".jsonl", ".ndjson")
MAY_BE_ENTERPRISE = re.compile(r"(?:json\w*|\.tar|\.tgz)(?:\.\w+)?$")
ENTERPRISE_RECORD = re.compile(rb'"identifier":\s*\d')


@dataclass(frozen=True)
class Shard:
    files: tuple[str, ...]
    size: int
    part: int = 0
    parts: int = 1
    one_of_many: bool = False  # Found by searching, not named by the user.
    is_bundle: bool = False  # Of small files.

    @property
    def name(self) -> str:
        label = re.sub(r"[^A-Za-z0-9]+", "-", Path(self.files[0]).name).strip("-")[:40]
        digest = hashlib.sha256(os.fsencode("\n".join(self.files))).hexdigest()[:10]
        return f"{label}-{digest}" + (f"-{self.part + 1}of{self.parts}" if self.parts > 1 else "")


def _jobs_for(shards: float) -> int:
    """One, or an even number: an odd one out would leave a core idle."""
    return 1 if shards <= 1 else 2 * math.ceil(shards / 2)


def in_parts(file: str, size: int, shard_bytes: float, one_of_many: bool = False) -> list[Shard]:
    parts = _jobs_for(min(size / shard_bytes, MAX_PARTS))
    return [Shard((file,), size // parts, part, parts, one_of_many) for part in range(parts)]


def plan_shards(files: dict[str, bool], shard_bytes: float, earlier: Sequence[list[str]] = ()) -> list[Shard]:
    """Split large files and bundle small ones. The `earlier` bundles stay, so new files never disturb old ones."""
    try:
        sizes = {file: os.stat(file).st_size for file in files}  # noqa: PTH116
    except OSError as error:
        raise LexitoneError(f"{error.filename}: {error.strerror}") from None
    shards, small, enterprise = [], {}, defaultdict(list)
    for file, size in sizes.items():
        load = size / UNCOMPRESSED_RATIO if file.endswith(UNCOMPRESSED) else size
        found = probe(file) if load > shard_bytes or MAY_BE_ENTERPRISE.search(file) else Probe()
        if found.is_enterprise:  # A page's versions may be in different files, and must meet in one job.
            enterprise[Path(file).parent].append(file)
        elif found.is_splittable and load > shard_bytes:
            shards += in_parts(file, size, shard_bytes * size / load, files[file])
        elif files[file] and load < shard_bytes / 8:
            small[file] = load
        else:
            shards.append(Shard((file,), size, one_of_many=files[file]))

    def together(group: list[str], is_bundle: bool) -> Shard:
        return Shard(tuple(group), sum(sizes[file] for file in group), one_of_many=True, is_bundle=is_bundle)

    shards += [together(group, False) for group in enterprise.values()]
    return shards + [together(group, True) for group in _bundles(small, shard_bytes, earlier)]


class Probe(NamedTuple):
    format: str = ""
    is_splittable: bool = False
    is_enterprise: bool = False


@cache
def probe(file: str) -> Probe:
    """What a file's first bytes tell. A fault is left for the job to report."""
    with suppress(LexitoneError), naming(file), Path(file).open("rb") as raw:
        magic = raw.read(4)
        raw.seek(0)
        head, stream = decompressed(raw)
        kind = recognise(file, head)
        is_plain_xml = kind == "xml" and b"\0" not in head and (stream is raw or is_bzip2(magic))
        is_enterprise = kind in ("json", "archive") and bool(ENTERPRISE_RECORD.search(head))
        return Probe(kind, is_plain_xml or kind in ("parquet", "zim"), is_enterprise)
    return Probe()


def _bundles(loads: dict[str, float], shard_bytes: float, earlier: Sequence[list[str]]) -> list[list[str]]:
    bundles = [kept for bundle in earlier if (kept := [file for file in bundle if file in loads])]
    placed = {file for bundle in bundles for file in bundle}
    new = [file for file in loads if file not in placed]
    if len(new) <= FEW_FILES:
        return bundles + [[file] for file in new]
    total = sum(loads[file] for file in new)
    count = _jobs_for(max(total / shard_bytes, len(new) / MAX_BUNDLE_FILES))
    return bundles + [new[start::count] for start in range(min(count, len(new)))]
