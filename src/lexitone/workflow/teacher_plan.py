"""The files of the two teachers."""

from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import PACKAGE, stamp

NAMES = ("english", "multilingual")


class TeacherPlan:
    def __init__(self, settings: Settings, data: DataPlan) -> None:
        self.work, self.stages = f"{data.paths.work}/teachers", settings.context_checkpoints
        self.sentences = {name: f"{self.work}/{name}/sentences.jsonl" for name in NAMES}
        self.labels = {
            name: [f"{self.work}/{name}/labels-{stage}.npz" for stage in range(1, self.stages + 1)] for name in NAMES
        }

    def stamp(self, *tables: str) -> str:
        """Of some of the project's own tables."""
        return stamp(*(PACKAGE / f"training/labelled/{name}.tsv" for name in tables))

    def checkpoint(self, teacher: str, stage: int) -> list[str]:
        """There is none before the first stage."""
        return [f"{self.work}/{teacher}/checkpoint-{stage}.safetensors"] if stage else []
