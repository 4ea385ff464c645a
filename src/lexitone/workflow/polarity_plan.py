"""What polarity is learnt from and judged on, and which noun phrases are ranked."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexitone.resources.catalogue import Role, catalogue
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.settings import RatedFile, Settings
from lexitone.workflow.staleness import installed_version, stamp

REGRESSORS = ("linear", "mlp", "knn", "svr")
CONTEXT_SOURCE, CONTEXT_TRUST = "context_model", 0.5  # Its ratings of the corpus's words.
VECTOR_KINDS = ("word2vec", "fasttext")


@dataclass(frozen=True)
class Variant:
    """One set of word priors, and the name that it is judged under."""

    system: str
    sources: list[str]
    without_words_of: str = ""  # A benchmark.
    uses_regression: bool = True


def _by_name(files: Iterable[RatedFile], prefix: str) -> dict[str, RatedFile]:
    named: dict[str, RatedFile] = {}
    for file in files:
        name = f"{prefix}_{re.sub(r'[^a-z0-9]+', '_', Path(file.path).stem.lower()).strip('_')}"
        named[name if name not in named else f"{name}_{len(named) + 1}"] = file
    return named


class PolarityPlan:
    def __init__(self, settings: Settings, data: DataPlan) -> None:
        self.data, self.paths, english = data, data.paths, data.code == "en"
        self.own_training = _by_name(settings.polarity_training, "own")
        self.own_benchmarks = _by_name(settings.polarity_benchmarks, "benchmark")
        at_hand = data.at_hand(Role.POLARITY_SOURCE)
        self.lexicons = [name for name in at_hand if catalogue()[name].open or not settings.open_data_only]
        self.sources = [*self.lexicons, CONTEXT_SOURCE, *self.own_training]
        self.rated_by_people = self.paths.ratings([*self.lexicons, *self.own_training])

        silver = ["silver"] if data.has("silver") else []
        self.grid_training = [*silver, "nrc_vad" if data.has("nrc_vad") else "vader_training"] if english else []
        self.grid_cells = {
            f"{training}-{vectors}-{regressor}": {"training": training, "vectors": vectors, "regressor": regressor}
            for training in self.grid_training
            for vectors in VECTOR_KINDS
            for regressor in REGRESSORS
        }
        held_out = ["vader_held_out"] if "vader_training" in self.grid_training else []
        derived = filter(data.has, ("development", "treebank_phrases"))
        self.benchmarks = [*data.at_hand(Role.POLARITY_BENCHMARK), *derived, *held_out, *self.own_benchmarks]
        self.variants = self._variants([*data.at_hand(Role.LEFT_OUT_TEST), *held_out])
        systems = ["lexitone", *(["peers", *silver, "grid"] if english else [])]
        self.predictions = [f"{self.paths.work}/predictions/{system}.tsv" for system in systems]
        self.priors = [f"{self.paths.work}/priors/all.tsv"]

    def _variants(self, left_out_tests: list[str]) -> dict[str, Variant]:
        variants = {
            "all": Variant("lexitone", self.sources),
            "no_vector_regression": Variant("lexitone: no vector regression", self.sources, uses_regression=False),
        }
        only_open = [name for name in self.lexicons if catalogue()[name].open]
        if only_open and only_open != self.lexicons + list(self.own_training):
            variants["open_data_only"] = Variant("lexitone: open data only", [*only_open, CONTEXT_SOURCE])
        for test in left_out_tests:
            variants[f"unseen_in_{test}"] = Variant(f"lexitone: without the words of {test}", self.sources, test)
        return variants

    def variant(self, wildcards: Any) -> dict[str, Any]:
        variant = self.variants[wildcards.variant]
        weighing = [catalogue()[name].weighing if name in catalogue() else {} for name in variant.sources]
        weighing[variant.sources.index(CONTEXT_SOURCE)] = {"trust": CONTEXT_TRUST, "is_model": True}
        return asdict(variant) | {"weighing": weighing}

    def rated_file(self, wildcards: Any) -> dict[str, Any] | None:
        file = self.own_training.get(wildcards.name) or self.own_benchmarks.get(wildcards.name)
        if not file:
            return None
        is_training = wildcards.name in self.own_training  # A benchmark needs only its order.
        scale = file.scale or ([-1, 1] if is_training else None)
        return {
            "path": file.path,
            "scale": scale,
            "column": file.column,
            "is_training": is_training,
            "stamp": stamp(file.path),
        }


class PhrasePlan:
    def __init__(self, settings: Settings, data: DataPlan) -> None:
        self.files = list(data.paths.local_files("phrase_corpus", settings.phrase_corpus))
        self.sources = self.files or data.english_receipts("bbc")
        self.parser_inputs = [] if settings.parser else data.receipts(data.at_hand(Role.PIPELINE))
        self.parser = settings.parser or next(iter(self.parser_inputs), None)
        self.parser_stamp = [stamp(settings.parser), installed_version(settings.parser)] if settings.parser else []
        self.are_ranked = bool(self.parser)
