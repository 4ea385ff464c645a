"""What the context model learns from and is judged on."""

from pathlib import Path
from typing import Any, NamedTuple

from lexitone.errors import LexitoneError
from lexitone.resources.catalogue import Role, catalogue, with_role
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import stamp

FILES = ("model.json", "encoder.onnx", "vectors.npz", "pieces.model.gz", "words/model.json", "words/words.tsv.gz")
ABLATION_SHARE = 0.1  # Of the training, for each of the two models that the ablation compares.


class Run(NamedTuple):
    folder: str
    examples: int
    stages: int
    left_out: tuple[str, ...] = ()  # Sources of lessons.


class ContextPlan:
    def __init__(self, settings: Settings, data: DataPlan) -> None:
        paths, known = data.paths, with_role(Role.CONTEXT_TRAINING)
        self.work = f"{paths.work}/context"
        if unknown := set(settings.context_sets or ()).difference(known):
            raise LexitoneError(f"context_sets: '{unknown.pop()}' is none of: {', '.join(known)}")
        is_chosen = settings.context_sets is not None
        self.sets = list(settings.context_sets or ()) if is_chosen else list(filter(data.shelf.has, known))
        self.own_files = {f"own_{number}": file for number, file in enumerate(settings.context_training, 1)}
        self.training = self.labelled([*self.sets, *self.own_files])
        self.shares = {name: catalogue()[name].weighing["share"] for name in self.sets}
        # Open test sets are downloaded only for a run that leaves the choice of sets to the catalogue.
        judged = (name for name in with_role(Role.CONTEXT_BENCHMARK) if data.shelf.has(name))
        self.benchmarks = [
            name for name in judged if not is_chosen or data.shelf.own_copy(name) or not catalogue()[name].url
        ]
        self.encoder = settings.context_encoder or paths.receipt("encoder")
        self.teacher = settings.context_teacher or paths.receipt("teacher")
        self.stamps = {"encoder": stamp(settings.context_encoder), "teacher": stamp(settings.context_teacher)}
        self.receipts = data.receipts(self.sets) + [
            each for each in (self.encoder, self.teacher) if each.endswith(".json")
        ]
        given = [settings.context_encoder, settings.context_teacher, *(file.path for file in settings.context_training)]
        self.own_names = [Path(path).name for path in given if path]
        self.term_benchmarks = data.at_hand(Role.LEFT_OUT_TEST)
        self.peers = ["VADER", "TextBlob", *settings.context_peers]
        small = max(round(settings.context_examples * ABLATION_SHARE), 1)
        self.runs = {
            "full": Run(f"{paths.out}/context-model", settings.context_examples, settings.context_checkpoints),
            "with_quotations": Run(f"{self.work}/with_quotations/model", small, 1),
            "without_quotations": Run(f"{self.work}/without_quotations/model", small, 1, ("quotations",)),
        }

    def labelled(self, names: list[str]) -> list[str]:
        return [f"{self.work}/labelled/{name}.jsonl" for name in names]

    def own_file(self, wildcards: Any) -> dict[str, Any] | None:
        file = self.own_files.get(wildcards.name)
        return file.model_dump() | {"stamp": stamp(file.path)} if file else None

    def checkpoint(self, run: str, stage: int | None = None) -> list[str]:
        """The checkpoint after that stage, or after the last. There is none before the first."""
        stage = self.runs[run].stages if stage is None else stage
        return [f"{self.work}/{run}/checkpoint-{stage}.safetensors"] if stage else []

    def files(self, run: str) -> list[str]:
        return [f"{self.runs[run].folder}/{name}" for name in FILES]
