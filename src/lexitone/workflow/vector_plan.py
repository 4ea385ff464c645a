"""Which word vectors serve each use."""

from pathlib import Path
from typing import Any

from lexitone.resources.catalogue import Role
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.polarity_plan import PolarityPlan
from lexitone.workflow.settings import Settings
from lexitone.workflow.staleness import stamp

CRAWL_BYTES = 7_000_000_000


class VectorPlan:
    def __init__(self, settings: Settings, data: DataPlan, polarity: PolarityPlan) -> None:
        self.paths = paths = data.paths
        trained = f"{paths.work}/fasttext.bin"
        named = {"auto": [*data.receipts(data.at_hand(Role.PIPELINE)), trained][0], "corpus": trained}
        for_model = named.get(settings.vectors, settings.vectors)
        self.sources = {
            "subjectivity": for_model,
            "polarity": for_model,
            "word2vec": settings.word2vec or data.receipts(["googlenews", "word2vec_sample"])[0],
            "fasttext": settings.fasttext or [*data.receipts(["crawl"]), trained][0],
        }
        self.model_is_trained = for_model == trained  # Otherwise fastText only stands in for the crawl vectors.
        for_grid = [*paths.ratings(polarity.grid_training), f"{paths.work}/terms.tsv"]
        # The tables whose words need a vector.
        self.words = {
            "subjectivity": [f"{paths.out}/counts.tsv"],
            "polarity": paths.ratings(polarity.sources),
            "word2vec": for_grid,
            "fasttext": for_grid,
        }
        self.own_files = [] if settings.vectors in named else [settings.vectors]

    def memory(self, wildcards: Any, attempt: int) -> int:
        """The fastText library holds a whole model."""
        source = Path(self.sources[wildcards.use])
        size = source.stat().st_size if source.is_file() else 0
        size = CRAWL_BYTES if source == Path(self.paths.receipt("crawl")) else size
        return attempt * (2500 + round(size / 1e6 * (wildcards.use != "word2vec")))

    def stamp(self, wildcards: Any) -> str:
        source = self.sources[wildcards.use]
        return "" if source.startswith((f"{self.paths.work}/", f"{self.paths.out}/resources/")) else stamp(source)
