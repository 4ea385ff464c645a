"""Which files a run reads, in which shards."""

import math
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from lexitone.corpus.formats import SINGLE_PAGE
from lexitone.corpus.shards import Shard, in_parts, plan_shards, probe
from lexitone.corpus.xml_dump import NO_WIKIQUOTE
from lexitone.errors import LexitoneError
from lexitone.io.files import read_json
from lexitone.text.language import MARKUP_FIELDS, Language
from lexitone.workflow.paths import Paths, declarable
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import quick_stamp, stamp

WIKI = re.compile(r"([a-z]{2,3}(?:_[a-z]+)*|simple)(?:wiki|wiki(?:news|voyage|quote|books|source|versity))")
MAX_SHARD_THREADS, BYTES_A_THREAD = 8, 16_000_000
# The modules of corpus/ that read each format. A change to any other leaves a shard of that format fresh.
_RECORDS = {"stored_articles", "html", "wikitext", "plain"}
READERS = {
    "xml": {"xml_dump", "wikitext"},
    "html": {"html"},
    "zim": {"zim", "html"},
    "text": {"plain"},
    "wikiextractor": {"plain"},
    "index": set(),
    "json": _RECORDS,
    "parquet": _RECORDS,
    "archive": _RECORDS | {"xml_dump"},
}
ALL_READERS = set().union(*READERS.values())
MODULES = {"wikitext": "lexitone.io.wiki.wikitext"}


def wiki_of(settings: Settings) -> re.Match[str] | None:
    only = settings.corpus[0] if len(settings.corpus) == 1 else ""
    wiki = None if Path(only).exists() else WIKI.fullmatch(only)
    if wiki and only.endswith("wikiquote"):
        raise LexitoneError(f"corpus: {NO_WIKIQUOTE}")
    return wiki


def language_code(settings: Settings) -> str:
    if (wiki := wiki_of(settings)) and settings.language == "en":
        return wiki[1].replace("simple", "en").replace("_", "-")
    if not settings.corpus and settings.language != "en":
        raise LexitoneError(f"config: the starter corpus is English; set `corpus` too, such as {settings.language}wiki")
    return settings.language


class CorpusPlan:
    def __init__(self, settings: Settings, paths: Paths, language: Language) -> None:
        self.language, self.shard_bytes = language, settings.shard_mb * 1e6
        self.downloads: dict[str, dict[str, Any]] = {}
        self.bundle_record = Path(paths.work, "bundles.json")
        self.is_local = False
        if not settings.corpus:
            self.label = "the starter corpus"
            shards = [Shard((f"{paths.work}/starter.xml.bz2",), 2_000_000)]
        elif wiki := wiki_of(settings):
            from lexitone.resources.dumps import pinned_dump

            record = Path(paths.out, "downloads", f"{wiki[0]}.json")
            dump = pinned_dump(wiki[0], record, settings.dump_server, settings.contact or "", settings.dump_date)
            self.label = f"{dump['wiki']} of {dump['date']}"
            self.downloads = {f"{dump['date']}/{part['name']}": part for part in dump["parts"]}
            shards = [
                shard
                for name, part in self.downloads.items()
                for shard in in_parts(f"{paths.out}/downloads/{name}", part["size"], self.shard_bytes)
            ]
        else:
            self.is_local = True
            names = sorted({Path(entry).resolve().name for entry in settings.corpus})
            self.label = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
            earlier = []
            with suppress(OSError, LexitoneError):
                earlier = read_json(self.bundle_record)
            shards = plan_shards(paths.local_files("corpus", settings.corpus), self.shard_bytes, earlier)
        self.shards = {shard.name: shard for shard in shards}
        self.size = sum(shard.size for shard in shards)

    @cached_property
    def bundles(self) -> list[tuple[str, ...]]:
        return [shard.files for shard in self.shards.values() if shard.is_bundle]

    def inputs(self, wildcards: Any) -> list[str]:
        return declarable(self.shards[wildcards.shard].files)

    def job(self, wildcards: Any) -> dict[str, Any]:
        shard = self.shards[wildcards.shard]
        mark = "" if not self.is_local else stamp(*shard.files) if self.inputs(wildcards) else quick_stamp(shard.files)
        return {
            "files": shard.files,
            "part": shard.part,
            "parts": shard.parts,
            "one_of_many": shard.one_of_many,
            "stamp": mark,
        }

    def _readers(self, wildcards: Any) -> set[str]:
        if not self.is_local:
            return READERS["xml"]
        files = self.shards[wildcards.shard].files
        if declarable(files):
            formats = {probe(file).format for file in files}
        else:  # Too many to open whenever a run is planned.
            formats = {"html" if SINGLE_PAGE.search(file) else "" for file in files}
        return set().union(*(READERS.get(kind, ALL_READERS) for kind in formats))

    def unused_readers(self, wildcards: Any) -> list[str]:
        return sorted(MODULES.get(name, f"lexitone.corpus.{name}") for name in ALL_READERS - self._readers(wildcards))

    def markup(self, wildcards: Any) -> dict[str, Any]:
        return self.language.only(MARKUP_FIELDS if "wikitext" in self._readers(wildcards) else ())

    def threads(self, wildcards: Any) -> int:
        """Work that is not split among jobs gets several cores in one."""
        shard = self.shards[wildcards.shard]
        if shard.parts > 1 or (shard.is_bundle and len(self.bundles) > 1):
            return 1
        return min(math.ceil(shard.size / min(self.shard_bytes, BYTES_A_THREAD)), MAX_SHARD_THREADS) or 1

    def minutes(self, base: int = 10, per_gigabyte: float = 0) -> Any:
        """A time limit that follows the shard's size, or the corpus's, and grows with each retry."""

        def limit(wildcards: Any, attempt: int) -> int:
            shard = self.shards.get(getattr(wildcards, "shard", ""))
            return round(attempt * (base + per_gigabyte * (shard.size if shard else self.size) / 1e9))

        return limit

    def megabytes(self, base: int, per_gigabyte: int = 0, most: int = 16_000) -> Any:
        """A memory limit for jobs that hold the vocabulary, which grows about as the root of the corpus's size."""
        size = base + per_gigabyte * (self.size / 1e9) ** 0.5
        return lambda wildcards, attempt: round(attempt * min(size, most))
