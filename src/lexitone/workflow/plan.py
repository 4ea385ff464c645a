"""What a run consists of, given its settings and the data at hand. Making a plan changes nothing on disk.

The one exception is the record of which Wikipedia dump to use, which even a dry run must keep.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.resources.catalogue import catalogue
from lexitone.text.grammar import get_grammar
from lexitone.text.language import TEXT_FIELDS, WORD_FIELDS
from lexitone.text.lookup import get_language
from lexitone.workflow.collection_plan import CollectionPlan
from lexitone.workflow.context_plan import ContextPlan
from lexitone.workflow.corpus_plan import CorpusPlan, language_code
from lexitone.workflow.data_plan import DataPlan
from lexitone.workflow.job import one_line_errors
from lexitone.workflow.paths import Paths, named_files
from lexitone.workflow.polarity_plan import PhrasePlan, PolarityPlan
from lexitone.workflow.settings import parse_settings
from lexitone.workflow.staleness import SEGMENTER_LIBRARIES, installed_version, stamp, step_settings
from lexitone.workflow.study_plan import StudyPlan
from lexitone.workflow.teacher_plan import TeacherPlan
from lexitone.workflow.vector_plan import VectorPlan


class Plan:
    def __init__(self, config: Mapping[str, Any], root: Path) -> None:
        self.root = root
        self.settings = settings = parse_settings(config)
        self.paths = Paths.under(settings.outdir)
        self.paths.require_apart(named_files(settings))
        additions = {code: row.model_dump(exclude_unset=True) for code, row in settings.languages.items()}
        self.language = get_language(language_code(settings), additions)
        self.is_english = self.language.code == "en"
        self.text_rules, self.word_rules = self.language.only(TEXT_FIELDS), self.language.only(WORD_FIELDS)
        self.grammar = get_grammar(self.language.code)

        self.data = DataPlan(settings, self.paths, self.language.code)
        self.corpus = CorpusPlan(settings, self.paths, self.language)
        self.polarity = PolarityPlan(settings, self.data)
        self.phrases = PhrasePlan(settings, self.data)
        self.vectors = VectorPlan(settings, self.data, self.polarity)
        self.context = ContextPlan(settings, self.data)
        self.teachers = TeacherPlan(settings, self.data)
        self.collection = CollectionPlan(settings, self.paths)
        self.studies = StudyPlan(settings, self.data, self.phrases.are_ranked)

        vectors = [path for path in [self.vectors.sources["subjectivity"]] if path.endswith(".receipt.json")]
        starter = [] if settings.corpus else self.data.receipts(["starter_corpus"])
        lexicons = self.data.receipts(self.polarity.lexicons) + self.data.english_receipts("wordnet")
        self.model_receipts = [*starter, *vectors, *lexicons, *self.data.receipts(self.context.distilled_sets)]
        word_list = self.data.english_receipts("word_list") if settings.method == "thesis" else []
        self.lexicon_receipts = [*starter, *vectors, *word_list]
        own_files = [*self.vectors.own_files, *(file.path for file in self.polarity.own_training.values())]
        self.own_model_files = [Path(path).name for path in own_files]

    def serves_lexicon(self, name: str) -> bool:
        """Whether the lexicon needs this resource, or something in this package."""
        needed = [each for each in catalogue() if self.paths.receipt(each) in self.lexicon_receipts]
        return any(name in (each, catalogue()[each].package) for each in needed)

    def other_run_stamp(self, wildcards: Any) -> str:
        with one_line_errors():
            if not (other := self.settings.diff_with):
                raise LexitoneError("this target needs `diff_with`: the `outdir` of another run")
        return stamp(Path(other, "counts.tsv"), Path(other, "work", "counted.json"))

    def step(self, script: str, **values: Any) -> Callable[[Any], dict[str, Any]]:
        """A rule's one param. A rule that cuts words also depends on the version of its language's segmenter."""
        if self.language.segmenter and values.get("language") in (self.text_rules, self.word_rules):
            values["segmenter"] = list(map(installed_version, SEGMENTER_LIBRARIES[self.language.segmenter]))
        return step_settings(self.root / "scripts" / f"{script}.py", **values)
