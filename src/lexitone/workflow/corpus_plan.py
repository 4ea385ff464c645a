"""Which files a run reads, in which shards."""

import re
from pathlib import Path
from typing import Any

from lexitone.corpus.shards import FEW_FILES, Shard, find_files, in_parts, plan_shards
from lexitone.errors import LexitoneError
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import quick_stamp, stamp

WIKI = re.compile(r"([a-z]{2,3}(?:_[a-z]+)*|simple)(?:wiki|wiki(?:news|voyage|quote|books|source|versity))")


def wiki_of(settings: Settings) -> re.Match[str] | None:
    only = settings.corpus[0] if len(settings.corpus) == 1 else ""
    return None if Path(only).exists() else WIKI.fullmatch(only)


def language_code(settings: Settings) -> str:
    if (wiki := wiki_of(settings)) and settings.language == "en":
        return wiki[1].replace("simple", "en").replace("_", "-")
    if not settings.corpus and settings.language != "en":
        raise LexitoneError(f"config: the starter corpus is English; set `corpus` too, such as {settings.language}wiki")
    return settings.language


def local_files(key: str, entries: list[str], ignore: str | None = None) -> dict[str, bool]:
    """Paths are relative inside the working folder, so that moving it makes nothing stale."""
    try:
        found = find_files(entries, ignore)
    except LexitoneError as error:
        raise LexitoneError(f"{key}: {error}") from None
    here = f"{Path.cwd().resolve()}/"
    return {path.removeprefix(here): searched for path, searched in found.items()}


def declarable(files: list[str] | tuple[str, ...]) -> list[str]:
    """The files to list as a rule's inputs. Thousands would slow Snakemake down, and their stamp covers them."""
    return [file for file in files if "{" not in file and "}" not in file] if len(files) <= FEW_FILES else []


class CorpusPlan:
    def __init__(self, settings: Settings) -> None:
        out, shard_bytes = Path(settings.outdir), settings.shard_mb * 1e6
        self.downloads: dict[str, dict[str, Any]] = {}
        self.is_local = False
        if not settings.corpus:
            self.label = "the starter corpus"
            shards = [Shard((f"{out}/work/starter.xml.bz2",), 2_000_000)]
        elif wiki := wiki_of(settings):
            from lexitone.resources.dumps import pinned_dump

            record = out / "downloads" / f"{wiki[0]}.json"
            dump = pinned_dump(wiki[0], record, settings.dump_server, settings.contact or "", settings.dump_date)
            self.label = f"{dump['wiki']} of {dump['date']}"
            self.downloads = {f"{dump['date']}/{part['name']}": part for part in dump["parts"]}
            parts = self.downloads.items()
            shards = [
                each for name, part in parts for each in in_parts(f"{out}/downloads/{name}", part["size"], shard_bytes)
            ]
        else:
            self.is_local = True
            names = sorted({Path(entry).resolve().name for entry in settings.corpus})
            self.label = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
            files = local_files("corpus", settings.corpus, settings.outdir)
            shards = plan_shards(files, shard_bytes, out / "work" / "bundles.json")
        self.shards = {shard.name: shard for shard in shards}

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

    def minutes(self, per_gigabyte: float) -> Any:
        """A time limit that follows the shard's size, or the corpus's, and grows with each retry."""
        total = sum(shard.size for shard in self.shards.values())

        def limit(wildcards: Any, attempt: int) -> int:
            name = getattr(wildcards, "shard", None)
            return round(attempt * (10 + per_gigabyte * (self.shards[name].size if name else total) / 1e9))

        return limit

    def megabytes(self, base: int, per_gigabyte: int = 0, most: int = 16_000) -> Any:
        """A memory limit for jobs that hold the vocabulary, which grows about as the root of the corpus's size."""
        size = base + per_gigabyte * (sum(shard.size for shard in self.shards.values()) / 1e9) ** 0.5
        return lambda wildcards, attempt: round(attempt * min(size, most))
