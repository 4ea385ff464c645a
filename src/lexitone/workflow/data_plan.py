"""Which outside data a run has, and which of its parts that allows."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from lexitone.errors import LexitoneError
from lexitone.resources.catalogue import Role, Shelf, catalogue, with_role
from lexitone.workflow.job import one_line_errors
from lexitone.workflow.paths import Paths
from lexitone.workflow.settings import Settings


class Part(NamedTuple):
    title: str
    needs: list[str]


# The theses' parts, which are for English. Every benchmark in the catalogue is a part too.
THESIS_PARTS = {
    "mpqa": Part("The comparison with MPQA, and the word questionnaire", ["mpqa"]),
    "silver": Part("The silver standard", ["emolex", "mpqa", "polart", "scl_nma"]),
    "nrc_vad": Part("The grid on NRC-VAD", ["nrc_vad"]),
    "development": Part("The development terms", ["scl_nma", "semeval"]),
    "nrc_vad_phrases": Part("NRC-VAD's multi-word terms", ["nrc_vad2"]),
    "treebank_phrases": Part("The treebank's noun phrases", ["treebank"]),
}


class DataPlan:
    def __init__(self, settings: Settings, paths: Paths, code: str) -> None:
        for name in [*settings.accept_terms, *settings.mirrors]:
            if name not in catalogue() or not catalogue()[name].file:
                known = ", ".join(name for name, each in catalogue().items() if each.file and not each.open)
                raise LexitoneError(f"config: '{name}' is no resource with terms to accept; these are: {known}")
        self.paths, self.code = paths, code
        self.shelf = Shelf(settings.data, settings.accept_terms, settings.mirrors)
        benchmarks = [*with_role(Role.POLARITY_BENCHMARK, code), *with_role(Role.SUBJECTIVITY_BENCHMARK, code)]
        self.parts = THESIS_PARTS if code == "en" else {}
        self.parts = self.parts | {
            name: Part(f"The benchmark {catalogue()[name].title}", [name]) for name in benchmarks
        }

    def at_hand(self, role: Role) -> list[str]:
        """The resources that this run's language has for one purpose."""
        return list(filter(self.shelf.has, with_role(role, self.code)))

    def receipts(self, names: Iterable[str]) -> list[str]:
        """The receipts of those of `names` that are at hand."""
        return [self.paths.receipt(name) for name in names if self.shelf.has(name)]

    def english_receipts(self, *names: str) -> list[str]:
        return self.receipts(names) if self.code == "en" else []

    def request(self, wildcards: Any) -> dict[str, Any]:
        with one_line_errors():
            return self.shelf.request(wildcards.name)

    def inputs(self, wildcards: Any) -> list[str]:
        request = self.request(wildcards)
        if request["package"]:
            return [f"{self.paths.out}/resources/{request['package']['name']}.package.json"]
        return [request["copy"]] if Path(request["copy"]).is_file() else []

    def has(self, part: str) -> bool:
        return part in self.parts and all(map(self.shelf.has, self.parts[part].needs))

    def required(self, part: str, *files: str) -> Callable[[Any], list[str]]:
        """The inputs of a target that is an error without its data."""

        def inputs(wildcards: Any) -> list[str]:
            with one_line_errors():
                if part not in self.parts:
                    raise LexitoneError(f"this target is not available for the language '{self.code}'")
                for name in self.parts[part].needs:
                    self.shelf.request(name)
            return list(files)

        return inputs

    def missing(self) -> dict[str, str]:
        """Each part that this run lacks, and the line that turns it on."""
        return {
            part.title: "; ".join(self.shelf.how_to_get(name) for name in part.needs if not self.shelf.has(name))
            for key, part in self.parts.items()
            if not self.has(key)
        }
