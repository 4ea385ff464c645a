"""Where a run writes, and the guard that keeps it off the user's own files."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.finding import SIDE_FILE, find_files
from lexitone.workflow.settings import Settings

# Every name that rules write under `outdir`, but for studies/, whose sheets may be filled in where they lie.
WRITTEN = """articles.tsv.gz benchmarks collection context-model counts.tsv diff.html diff.tsv exports expressions.tsv
figures grid lexicon.tsv logs metrics model model-summary.txt quotations.tsv rankings report.html resources scored.csv
work""".split()
# With more input files than this, Snakemake is slow. A stamp in the rule's settings covers them instead.
MAX_DECLARED_FILES = 16


@dataclass(frozen=True)
class Paths:
    out: str

    @classmethod
    def under(cls, outdir: str) -> "Paths":
        """Snakemake warns about every path that starts with "./"."""
        return cls(str(Path.cwd()) if Path(outdir) == Path() else str(Path(outdir)))

    @property
    def work(self) -> str:
        return f"{self.out}/work"

    def receipt(self, name: str) -> str:
        return f"{self.out}/resources/{name}.receipt.json"

    def ratings(self, names: Iterable[str]) -> list[str]:
        return [f"{self.work}/ratings/{name}.tsv" for name in names]

    def metrics(self, *names: str) -> list[str]:
        return [f"{self.out}/metrics/{name}.tsv" for name in names]

    def local_files(
        self, key: str, entries: list[str], searches_outdir: bool = False, skip: re.Pattern[str] = SIDE_FILE
    ) -> dict[str, bool]:
        """Paths are relative inside the working folder, so that moving it makes nothing stale."""
        try:
            for entry in entries:
                if Path(entry).expanduser().resolve() == Path(self.out).resolve() and not searches_outdir:
                    raise LexitoneError(f"{entry} is also `outdir`, so a run would read its own results; change one")
            found = find_files(entries, None if searches_outdir else self.out, skip)
        except LexitoneError as error:
            raise LexitoneError(f"{key}: {error}") from None
        self.require_apart({key: [path for path, searched in found.items() if not searched]})
        here = f"{Path.cwd().resolve()}/"
        return {path.removeprefix(here): searched for path, searched in found.items()}

    def require_apart(self, given: Mapping[str, Iterable[str | None]]) -> None:
        """Snakemake deletes a rule's outputs before it runs, so none may be a file that the user gave."""
        out = Path(self.out).resolve()
        written = {place for name in WRITTEN for place in (out / name, (out / name).resolve())}
        for key, paths in given.items():
            for path in map(Path, filter(None, paths)):
                as_named = Path(os.path.realpath(path.absolute().parent), path.name)  # It may itself be a link.
                if any(written.intersection([each, *each.parents]) for each in (as_named, path.resolve())):
                    raise LexitoneError(f"{key}: the run itself writes {path}; copy it out of {self.out} first")


def named_files(settings: Settings) -> Mapping[str, Iterable[str | None]]:
    """The settings that name one file each, or a list of tables."""
    single = "stop_words vectors word2vec fasttext parser score_input own_words best_worst_items context_encoder"
    single += " teacher_english teacher_multilingual collection_model collection_targets"
    values = {key: getattr(settings, key) for key in single.split()}
    tables = ("polarity_training", "polarity_benchmarks", "context_training")
    return {key: [value] for key, value in values.items() if isinstance(value, str) and Path(value).exists()} | {
        key: [file.path for file in getattr(settings, key)] for key in tables
    }


def declarable(files: list[str] | tuple[str, ...]) -> list[str]:
    """The files to list as a rule's inputs."""
    return [file for file in files if "{" not in file and "}" not in file] if len(files) <= MAX_DECLARED_FILES else []
