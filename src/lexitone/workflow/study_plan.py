"""Which human studies a run draws and scores."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.files import read_json
from lexitone.studies.keys import KINDS, answer_files
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.settings import Settings

TABLES = {
    "questionnaire": ("votes", "raters", "agreement", "buckets", "counts", "shares"),
    "ranking-check": ("agreement",),
    "best-worst": ("scores", "agreement"),
}


class StudyPlan:
    def __init__(self, settings: Settings, data: DataPlan, has_phrases: bool) -> None:
        self.paths = data.paths
        self.folder = f"{self.paths.out}/studies"
        self.item_file = [settings.best_worst_items] if isinstance(settings.best_worst_items, str) else []
        self.answers = {kind: self._answers(settings, kind) for kind in KINDS}
        is_drawn = {"questionnaire": data.has("mpqa"), "ranking-check": has_phrases}
        is_drawn["best-worst"] = has_phrases or bool(self.item_file)
        self.records = [f"{self.folder}/{kind}.json" for kind in KINDS if is_drawn[kind]]
        self.tables = [path for kind in KINDS if self.answers[kind] for path in self.scored(kind).values()]

    def _answers(self, settings: Settings, kind: str) -> list[str]:
        key = f"{kind.replace('-', '_')}_answers"
        entries = getattr(settings, key)
        files = answer_files(self.paths.local_files(key, entries, searches_outdir=True), kind)
        if entries and not files:
            raise LexitoneError(f"{key}: no CSV, TSV or xlsx file was found")
        return list(map(str, files))

    def scored(self, kind: str) -> dict[str, str]:
        return {table: self.paths.metrics(f"{kind.replace('-', '_')}_{table}")[0] for table in TABLES[kind]}

    def edition(self, kind: str) -> int:
        """Handouts are listed in a record rather than declared. A missing one asks for the record's next edition."""
        record: dict[str, Any] = {"files": []}
        with suppress(OSError, LexitoneError):
            record = read_json(f"{self.folder}/{kind}.json")
        is_whole = all(Path(self.folder, name).exists() for name in record["files"])
        return int(record.get("edition", 0)) + (not is_whole)
