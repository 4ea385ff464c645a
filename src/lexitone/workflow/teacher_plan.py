"""What the two teachers start from, learn from and are judged on."""

from lexitone.resources.catalogue import Role, catalogue, with_role
from lexitone.workflow.context_plan import ContextPlan
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import PACKAGE, stamp


class TeacherPlan:
    def __init__(self, settings: Settings, data: DataPlan, context: ContextPlan) -> None:
        self.work = f"{data.paths.work}/teachers"
        given = {"english": settings.teacher_english, "multilingual": settings.teacher_multilingual}
        self.encoders = {name: folder or data.paths.receipt(f"teacher_{name}") for name, folder in given.items()}
        self.stamps = {name: stamp(folder) for name, folder in given.items()}
        brought = list(filter(data.shelf.has, with_role(Role.TEACHER_TRAINING)))
        self.sets = [*context.sets, *brought]
        self.shares = {name: catalogue()[name].weighing.get("passes", (0, 0)) for name in self.sets}
        self.benchmarks = [*context.benchmarks, *filter(data.shelf.has, with_role(Role.TARGET_BENCHMARK))]

    def labels_stamp(self) -> str:
        return stamp(*sorted(PACKAGE.glob("training/labelled/*.tsv")))

    def checkpoint(self, teacher: str, stage: int) -> list[str]:
        """There is none before the first stage."""
        return [f"{self.work}/{teacher}/checkpoint-{stage}.safetensors"] if stage else []
