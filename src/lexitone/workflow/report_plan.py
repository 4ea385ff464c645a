"""The tables and figures that a run's report is made of."""

from lexitone.resources.catalogue import Role, catalogue
from lexitone.workflow.plan import Plan

# These do not shape any result, and may be private.
UNREPORTED = {"outdir", "contact", "dump_server", "mirrors", "shard_mb"}
ENGLISH_METRICS = "overlaps sentiwordnet_scores sentiwordnet_agreement estimate_ablation estimate_curve grid".split()


class ReportPlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, paths, polarity = plan, plan.paths, plan.polarity
        out, work, overlaps = paths.out, paths.work, paths.metrics("overlaps")
        names = ["distribution", "estimate_intervals"]
        # Figure -> the tables that it is drawn from.
        self.figure_data = {
            "quote_scores": [f"{work}/vocabulary.tsv"],
            "quote_scores_unfiltered": [f"{work}/vocabulary_unfiltered.tsv"],
        }
        if plan.is_english:
            names += ENGLISH_METRICS
            self.figure_data |= {
                "overlap_sentiwordnet": overlaps,
                "sentiwordnet_scores": [f"{work}/sentiwordnet_words.tsv"],
                "sentiwordnet_scatter": [f"{work}/sentiwordnet_words.tsv"],
                "size_curve": paths.metrics("estimate_curve"),
            }
        if plan.data.has("mpqa"):
            names += ["mpqa_groups", "mpqa_effects"]
            self.figure_data |= {"overlap_mpqa": overlaps, "overlap_all": overlaps}
            self.figure_data["mpqa_scores"] = [f"{work}/mpqa_words.tsv"]
        self.figure_data["subjectivity_polarity"] = [f"{out}/lexicon.tsv"]
        if polarity.benchmarks:
            names.append("polarity")
        if plan.data.at_hand(Role.SUBJECTIVITY_BENCHMARK):
            names.append("sentences")
        rankings = [f"{out}/rankings/{name}.tsv" for name in ("noun_phrases", "examples") if plan.phrases.are_ranked]
        self.inputs = {
            "tables": paths.metrics(*names) + rankings + plan.studies.tables,
            "figures": [f"{out}/figures/{name}.png" for name in self.figure_data],
            "studies": plan.studies.records,
            "receipts": self._receipts(),
            "model_receipts": plan.model_receipts,
            "lexicon_receipts": plan.lexicon_receipts,
            "lexicon": [f"{out}/lexicon.tsv"],
            "expressions": [f"{out}/expressions.tsv"],
            "corpus": [f"{work}/corpus.json"],
            "tally": [f"{work}/lexicon.json"],
            "fit": [f"{work}/fit.json"],
            "examples": [f"{out}/quotations.tsv"],
        }
        self.settings = plan.settings.model_dump(exclude=UNREPORTED) | {"language": plan.language.code}
        self.titles = {name: each.title for name, each in catalogue().items() if each.title and each.name in self._used}

    @property
    def _used(self) -> list[str]:
        data = self.plan.data
        return [name for key, part in data.parts.items() if data.has(key) for name in part.needs]

    def _receipts(self) -> list[str]:
        """Every resource behind the report."""
        plan = self.plan
        paths = [
            *plan.model_receipts,
            *plan.data.receipts(self._used),
            *plan.data.english_receipts("word_list", "sentiwordnet"),
        ]
        if plan.is_english:
            paths += plan.vectors.sources.values()
        if plan.phrases.are_ranked:
            paths += plan.phrases.sources + plan.phrases.parser_inputs
        return sorted({path for path in paths if path.endswith(".receipt.json")})

    def left_out(self) -> dict[str, str]:
        """Each part that this run lacks, and the line that turns it on."""
        parts = self.plan.data.missing()
        if not self.plan.phrases.parser:
            parts["Noun phrases and the studies on them"] = "`parser: NAME` of an installed spaCy pipeline"
        return parts
