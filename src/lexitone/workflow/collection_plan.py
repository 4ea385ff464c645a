"""How a user's collection of texts is cut into shards, and which model scores it."""

import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.file_kinds import FileKind, file_kind
from lexitone.io.finding import NOT_DOCUMENTS, SIDE_FILE, common_folder
from lexitone.scoring.manifest import SHIPPED_CONTEXT, SHIPPED_WORDS
from lexitone.studies.keys import LABELS, answer_files
from lexitone.workflow.job import one_line_errors
from lexitone.workflow.paths import Paths
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import quick_stamp, stamp

ROWS_PER_DOCUMENT = 100
LAYOUT = ("column", "sheet", "encoding", "header", "lines")


class CollectionPlan:
    def __init__(self, settings: Settings, paths: Paths) -> None:
        if not settings.collection and (settings.compare_by or settings.evaluate_label or settings.compare_sample):
            raise LexitoneError(
                "config: `compare_by`, `compare_sample` and `evaluate_label` need a `collection` of texts"
            )
        if settings.compare_sample and not settings.compare_score:
            raise LexitoneError("config: `compare_sample` needs `compare_score`: polarity or subjectivity")
        if (settings.compare_answers or settings.compare_label) and not settings.compare_by:
            raise LexitoneError("config: `compare_answers` and `compare_label` need `compare_by`")
        others = settings.collection_voice, settings.collection_by_sentence, settings.collection_probabilities
        if settings.collection_targets and any(others):
            raise LexitoneError(
                "config: `collection_targets` gives a row for each mention, so it takes no `collection_voice`, "
                "`collection_by_sentence` or `collection_probabilities`"
            )
        found = paths.local_files("compare_answers", settings.compare_answers, searches_outdir=True)
        self.answers = [str(file) for file in answer_files(found, LABELS) if file.suffix != ".json"]
        if settings.compare_answers and not self.answers:
            raise LexitoneError("compare_answers: no CSV, TSV or xlsx file was found")
        self.out, self.work = f"{paths.out}/collection", f"{paths.work}/collection"
        self.are_documents = settings.collection_documents
        skip = NOT_DOCUMENTS if self.are_documents else SIDE_FILE
        self.searched = paths.local_files("collection", settings.collection, skip=skip)
        files = list(self.searched)
        self.has_tables = any(file_kind(file) == FileKind.TABLE for file in files)
        self.layout = {name: getattr(settings, f"collection_{name}") for name in LAYOUT}
        self.root = common_folder(files) if self.are_documents and len(files) > 1 else None
        self.tables = {} if self.are_documents else {_name(file): file for file in files}
        self.documents = (
            _buckets(files, settings.collection_shard_rows // ROWS_PER_DOCUMENT + 1) if self.are_documents else {}
        )
        self.unread = [f"{self.work}/unread/documents/{shard}.json" for shard in self.documents]
        self.unread += [f"{self.work}/unread/tables/{table}.json" for table in self.tables]

        self.model = settings.collection_model
        self.model_inputs = [f"{paths.out}/model/{name}" for name in ("model.json", "words.tsv.gz")] * (
            self.model == "built"
        )
        self.model_folder = {"context": None, "fast": None, "built": f"{paths.out}/model"}.get(self.model, self.model)
        self.results = [f"{self.out}/scored.tsv"] if files else []
        if settings.compare_by:
            self.results.append(f"{self.out}/comparison.html")
        if settings.compare_sample:
            self.results.append(f"{self.out}/sample.txt")
        if settings.evaluate_label:
            self.results.append(f"{self.out}/evaluation_measures.tsv")

    def required_results(self, wildcards: Any) -> list[str]:
        with one_line_errors():
            if not self.results:
                raise LexitoneError("this target needs `collection`: the files that hold your texts")
        return self.results

    def model_choice(self, wildcards: Any) -> dict[str, Any]:
        """A manifest holds the checksums of its model's other files."""
        folder = {"context": SHIPPED_CONTEXT, "fast": SHIPPED_WORDS, "built": None}.get(self.model, self.model)
        manifests = sorted(Path(folder).rglob("model.json")) if folder else []
        return {"folder": self.model_folder, "fast": self.model == "fast", "stamp": stamp(*manifests)}

    def scored_shards(self, checkpoints: Any) -> Callable[[Any], list[str]]:
        """How many shards a table has is known only once it is split."""

        def inputs(wildcards: Any) -> list[str]:
            shards = [f"{self.work}/scored/documents/{shard}.jsonl" for shard in self.documents]
            for table in self.tables:
                folder = Path(checkpoints.split_table.get(table=table).output.shards)
                shards += [f"{self.work}/scored/tables/{table}/{path.name}" for path in sorted(folder.glob("*.jsonl"))]
            return shards

        return inputs

    def is_among_tables(self, wildcards: Any) -> bool:
        return self.has_tables and self.searched[self.tables[wildcards.table]]

    def document_job(self, wildcards: Any) -> dict[str, Any]:
        return {"files": self.documents[wildcards.shard], "stamp": quick_stamp(self.documents[wildcards.shard])}


def _name(file: str) -> str:
    label = re.sub(r"[^A-Za-z0-9]+", "-", Path(file).name).strip("-")[:40]
    return f"{label}-{hashlib.sha256(file.encode(errors='replace')).hexdigest()[:8]}"


def _buckets(files: list[str], size: int) -> dict[str, list[str]]:
    """A file's name picks its bucket, so a new file disturbs only one, until their number has to double."""
    count, buckets = 1 << (len(files) // size).bit_length(), defaultdict(list)
    for file in files:
        buckets[f"{zlib.crc32(file.encode(errors='replace')) % count + 1}of{count}"].append(file)
    return dict(sorted(buckets.items()))
