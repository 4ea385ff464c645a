"""What a run consists of, given its settings and the data at hand. The rules read their inputs from here."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError, describe
from lexitone.polarity.grammar import get_grammar
from lexitone.resources.registry import Shelf, registry
from lexitone.text.language import MARKUP_FIELDS, TEXT_FIELDS, WORD_FIELDS
from lexitone.text.table import get_language
from lexitone.workflow.corpus_plan import CorpusPlan, language_code, local_files
from lexitone.workflow.job import ERROR_PREFIX
from lexitone.workflow.settings import RatedFile, parse_settings
from lexitone.workflow.staleness import stamp, step_settings

POLARITY_SOURCES = {
    "en": "vader opinion_lexicon sentiwordnet nrc_vad nrc_vad2 warriner mpqa emolex polart treebank".split(),
    "de": ["polart_de"],
}
# What each optional part of a run needs, by language.
NEEDS = {
    "en": {
        "mpqa": ("The comparison with MPQA, and the word questionnaire", ["mpqa"]),
        "silver": ("The silver standard", ["emolex", "mpqa", "polart", "scl_nma"]),
        "nrc_vad": ("The grid on NRC-VAD", ["nrc_vad"]),
        "semeval": ("The SemEval-2016 benchmark", ["semeval"]),
        "scl_nma": ("The SCL-NMA benchmark", ["scl_nma"]),
        "development": ("The development terms", ["scl_nma", "semeval"]),
        "treebank_phrases": ("The treebank's noun phrases", ["treebank"]),
        "checkthat": ("The CheckThat benchmark", ["checkthat_dev_en"]),
    },
    "de": {
        "polart_de": ("German polarity", ["polart_de"]),
        "bawl": ("The BAWL-R benchmark", ["bawl"]),
        "checkthat": ("The CheckThat benchmark", ["checkthat_dev_de"]),
    },
    "it": {"checkthat": ("The CheckThat benchmark", ["checkthat_dev_it"])},
}
REGRESSORS = ("linear", "mlp", "knn", "svr")


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Snakemake would wrap an exception raised while it plans in a traceback."""
    try:
        yield
    except (LexitoneError, OSError) as error:
        print(ERROR_PREFIX + describe(error), file=sys.stderr, flush=True)
        os._exit(2)


def _allow_spaces_in_python_path() -> None:
    """Snakemake puts the interpreter's path in shell commands unquoted, so such a path goes on PATH instead."""
    if shlex.quote(sys.executable) != sys.executable:
        os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
        sys.executable = Path(sys.executable).name


def _by_name(files: Iterable[RatedFile], prefix: str) -> dict[str, RatedFile]:
    named: dict[str, RatedFile] = {}
    for file in files:
        name = f"{prefix}_{re.sub(r'[^a-z0-9]+', '_', Path(file.path).stem.lower()).strip('_')}"
        named[name if name not in named else f"{name}_{len(named) + 1}"] = file
    return named


class Plan:
    def __init__(self, config: Mapping[str, Any], root: Path) -> None:
        self.root = root
        _allow_spaces_in_python_path()
        self.settings = settings = parse_settings(config)
        self.out = str(Path(settings.outdir))
        self.work = f"{self.out}/work"
        for name in [*settings.accept_terms, *settings.mirrors]:
            if name not in registry() or registry()[name].package:
                known = ", ".join(name for name, resource in registry().items() if resource.file)
                raise LexitoneError(f"config: '{name}' is no resource with terms to accept; these are: {known}")
        self.shelf = Shelf(settings.data, settings.accept_terms, settings.mirrors)
        additions = {code: row.model_dump(exclude_unset=True) for code, row in settings.languages.items()}
        self.language = get_language(language_code(settings), additions)
        self.code = self.language.code
        self.english = self.code == "en"
        self.markup, self.text, self.words = map(self.language.only, (MARKUP_FIELDS, TEXT_FIELDS, WORD_FIELDS))
        self.grammar = get_grammar(self.code)
        self.corpus = CorpusPlan(settings)
        self.phrase_files = list(local_files("phrase_corpus", settings.phrase_corpus, settings.outdir))
        self.own_training = _by_name(settings.polarity_training, "own")
        self.own_benchmarks = _by_name(settings.polarity_benchmarks, "benchmark")
        self.needs = NEEDS.get(self.code, {})

    def step(self, script: str, **values: Any) -> Callable[[Any], dict[str, Any]]:
        return step_settings(self.root / "scripts" / f"{script}.py", **values)

    # Resources

    def receipt(self, name: str) -> str:
        return f"{self.out}/resources/{name}.receipt.json"

    def receipts(self, names: Iterable[str]) -> list[str]:
        """The receipts of those of `names` that are at hand."""
        return [self.receipt(name) for name in names if self.shelf.has(name)]

    def english_receipts(self, *names: str) -> list[str]:
        return self.receipts(names) if self.english else []

    def request(self, name: str) -> dict[str, Any]:
        with one_line_errors():
            return self.shelf.request(name)

    def resource_inputs(self, wildcards: Any) -> list[str]:
        request = self.request(wildcards.name)
        if request["package"]:
            return [f"{self.out}/resources/{request['package']['name']}.package.json"]
        return [request["copy"]] if Path(request["copy"]).is_file() else []

    def has(self, part: str) -> bool:
        return part in self.needs and all(map(self.shelf.has, self.needs[part][1]))

    def required(self, part: str, *files: str) -> Callable[[Any], list[str]]:
        """The inputs of a target that is an error without its data."""

        def inputs(wildcards: Any) -> list[str]:
            with one_line_errors():
                if part not in self.needs:
                    raise LexitoneError(f"this target is not available for the language '{self.code}'")
                for name in self.needs[part][1]:
                    self.shelf.request(name)
            return list(files)

        return inputs

    def left_out(self) -> list[tuple[str, str]]:
        """Each part that this run lacks, and the line that turns it on."""
        parts = [
            (title, "; ".join(self.shelf.how_to_get(name) for name in names if not self.shelf.has(name)))
            for part, (title, names) in self.needs.items()
            if not self.has(part)
        ]
        if not self.polarity_sources and self.code not in POLARITY_SOURCES:
            parts.append(("Polarity", "`polarity_training: FILE`, with rated words in this language"))
        if not self.parser:
            parts.append(("Noun phrases and the studies on them", "`parser: NAME` of an installed spaCy pipeline"))
        return parts

    # Vectors

    @property
    def parser(self) -> str | None:
        return self.settings.parser or next(iter(self.receipts([f"spacy_{self.code}"])), None)

    @property
    def parser_inputs(self) -> list[str]:
        return [] if self.settings.parser else self.receipts([f"spacy_{self.code}"])

    def vector_source(self, use: str) -> str:
        trained = f"{self.work}/fasttext.bin"
        if use == "word2vec":
            return self.settings.word2vec or self.receipts(["googlenews", "word2vec_sample"])[0]
        if use == "fasttext":
            return self.settings.fasttext or [*self.receipts(["crawl"]), trained][0]
        choices = {"auto": [*self.receipts([f"spacy_{self.code}"]), trained][0], "corpus": trained}
        return choices.get(self.settings.vectors, self.settings.vectors)

    def vector_words(self, wildcards: Any) -> list[str]:
        """The tables whose words need a vector."""
        if wildcards.use == "subjectivity":
            return [f"{self.out}/counts.tsv"]
        if wildcards.use == "polarity":
            return self.ratings(self.polarity_sources)
        return [*self.ratings(self.grid_training), f"{self.work}/terms.tsv"]

    def vector_memory(self, wildcards: Any, attempt: int) -> int:
        """The fastText library holds a whole model, and the crawl one is 7 GB."""
        source = self.vector_source(wildcards.use)
        size = 7e9 if source == self.receipt("crawl") else Path(source).stat().st_size if Path(source).is_file() else 0
        return attempt * (2500 + round(size / 1e6 * (wildcards.use != "word2vec")))

    def stamp_of_own(self, path: str) -> str:
        return "" if path.startswith(f"{self.out}/") else stamp(path)

    # Polarity

    def ratings(self, names: Iterable[str]) -> list[str]:
        return [f"{self.work}/ratings/{name}.tsv" for name in names]

    def rated_file(self, name: str) -> dict[str, Any] | None:
        file = self.own_training.get(name) or self.own_benchmarks.get(name)
        if not file:
            return None
        scale = file.scale or ([-1, 1] if name in self.own_training else None)  # A benchmark needs only its order.
        return {"path": file.path, "scale": scale, "column": file.column, "stamp": stamp(file.path)}

    @property
    def polarity_sources(self) -> list[str]:
        return [*filter(self.shelf.has, POLARITY_SOURCES.get(self.code, [])), *self.own_training]

    @property
    def open_sources(self) -> list[str]:
        return [name for name in self.polarity_sources if name in registry() and registry()[name].open]

    @property
    def polarity_benchmarks(self) -> list[str]:
        if not self.polarity_sources:
            return []
        public = filter(self.has, ("semeval", "scl_nma", "development", "treebank_phrases", "bawl"))
        held_out = ["vader_held_out"] if "vader_training" in self.grid_training else []
        return [*public, *(["pros_cons"] if self.english else []), *held_out, *self.own_benchmarks]

    @property
    def prior_variants(self) -> list[str]:
        unseen = [f"unseen_in_{name}" for name in self.polarity_benchmarks if name in ("semeval", "vader_held_out")]
        only_open = ["open_data_only"] if self.open_sources and self.open_sources != self.polarity_sources else []
        return ["all", "no_vector_regression", *only_open, *unseen]

    @property
    def grid_training(self) -> list[str]:
        if not self.english:
            return []
        silver = ["silver"] if self.has("silver") else []
        return [*silver, "nrc_vad" if self.has("nrc_vad") else "vader_training"]

    @property
    def grid_cells(self) -> list[str]:
        kinds = ("word2vec", "fasttext")
        return [
            f"{data}-{kind}-{regressor}" for data in self.grid_training for kind in kinds for regressor in REGRESSORS
        ]

    @property
    def predictions(self) -> list[str]:
        peers = ["peers"] if self.english else []
        systems = [
            "lexitone",
            *peers,
            *(["silver"] if self.has("silver") else []),
            *(["grid"] if self.grid_cells else []),
        ]
        return [f"{self.work}/predictions/{system}.tsv" for system in systems]

    @property
    def has_phrases(self) -> bool:
        return bool(self.parser and self.polarity_sources)

    @property
    def phrase_sources(self) -> list[str]:
        return self.phrase_files or self.english_receipts("bbc")

    @property
    def sentence_benchmarks(self) -> list[str]:
        return self.english_receipts("pang_lee") + self.receipts(
            f"checkthat_{split}_{self.code}" for split in ("dev", "train")
        )

    @property
    def model_receipts(self) -> list[str]:
        vectors = [path for path in [self.vector_source("subjectivity")] if path.endswith(".receipt.json")]
        starter = [] if self.settings.corpus else self.receipts(["starter_corpus"])
        return [*starter, *vectors, *self.receipts(self.polarity_sources), *self.english_receipts("wordnet")]

    @property
    def own_model_files(self) -> list[str]:
        vectors = [] if self.settings.vectors in ("auto", "corpus") else [self.settings.vectors]
        return [Path(path).name for path in [*vectors, *(file.path for file in self.own_training.values())]]
