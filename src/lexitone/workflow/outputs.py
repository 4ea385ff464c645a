"""The tables, figures and studies that a run's report is made of."""

from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.files import read_json
from lexitone.studies.keys import KINDS, answer_files
from lexitone.workflow.corpus_plan import local_files
from lexitone.workflow.plan import Plan

STUDY_TABLES = {
    "questionnaire": ("votes", "raters", "agreement", "buckets", "counts", "shares"),
    "ranking-check": ("agreement",),
    "best-worst": ("scores", "agreement"),
}


class Outputs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        out, work, settings = plan.out, plan.work, plan.settings
        self.answers = {kind: self._answers(kind) for kind in KINDS}
        has_item_file = isinstance(settings.best_worst_items, str)
        drawn = (plan.has("mpqa"), plan.has_phrases, plan.has_phrases or has_item_file)
        self.studies = [f"{out}/studies/{kind}.json" for kind, is_drawn in zip(KINDS, drawn, strict=True) if is_drawn]
        self.study_tables = [path for kind in KINDS if self.answers[kind] for path in self.scored(kind).values()]

        names = ["distribution", "estimate_intervals"]
        # Figure -> the tables that it is drawn from.
        self.figure_data = {
            "quote_scores": [f"{work}/vocabulary.tsv"],
            "quote_scores_unfiltered": [f"{work}/vocabulary_unfiltered.tsv"],
        }
        if plan.english:
            names += [
                "overlaps",
                "sentiwordnet_scores",
                "sentiwordnet_agreement",
                "estimate_ablation",
                "estimate_curve",
                "grid",
            ]
            self.figure_data |= {
                "overlap_sentiwordnet": [f"{out}/metrics/overlaps.tsv"],
                "sentiwordnet_scores": [f"{work}/sentiwordnet_words.tsv"],
                "sentiwordnet_scatter": [f"{work}/sentiwordnet_words.tsv"],
                "size_curve": [f"{out}/metrics/estimate_curve.tsv"],
            }
        if plan.has("mpqa"):
            names += ["mpqa_groups", "mpqa_effects"]
            self.figure_data |= {name: [f"{out}/metrics/overlaps.tsv"] for name in ("overlap_mpqa", "overlap_all")}
            self.figure_data["mpqa_scores"] = [f"{work}/mpqa_words.tsv"]
        if plan.polarity_sources:
            self.figure_data["subjectivity_polarity"] = [f"{out}/lexicon.tsv", f"{work}/priors/all.tsv"]
        names += ["polarity"] * bool(plan.polarity_benchmarks) + ["sentences"] * bool(plan.sentence_benchmarks)
        self.metrics = [f"{out}/metrics/{name}.tsv" for name in names]
        self.figures = [f"{out}/figures/{name}.png" for name in self.figure_data]
        self.rankings = [f"{out}/rankings/{name}.tsv" for name in ("noun_phrases", "examples") if plan.has_phrases]
        self._forget_incomplete_handouts()

    def _answers(self, kind: str) -> list[str]:
        key = f"{kind.replace('-', '_')}_answers"
        entries = getattr(self.plan.settings, key)
        files = answer_files(local_files(key, entries), kind)
        if entries and not files:
            raise LexitoneError(f"{key}: no CSV, TSV or xlsx file was found")
        return list(map(str, files))

    def scored(self, kind: str) -> dict[str, str]:
        return {table: f"{self.plan.out}/metrics/{kind.replace('-', '_')}_{table}.tsv" for table in STUDY_TABLES[kind]}

    def _forget_incomplete_handouts(self) -> None:
        """Handouts are listed in a record rather than declared, so a deleted one must take the record with it."""
        for record in filter(Path.is_file, map(Path, self.studies)):
            if not all((record.parent / name).exists() for name in read_json(record)["files"]):
                record.unlink()

    def receipts(self) -> list[str]:
        """Every resource behind the report."""
        plan = self.plan
        optional = [name for part, (_, names) in plan.needs.items() if plan.has(part) for name in names]
        grid = [plan.vector_source(kind) for kind in ("word2vec", "fasttext") if plan.english]
        paths = [*plan.model_receipts, *plan.receipts(optional), *plan.sentence_benchmarks, *grid]
        paths += (
            plan.english_receipts("word_list", "pros_cons")
            + (plan.phrase_sources + plan.parser_inputs) * plan.has_phrases
        )
        return sorted({path for path in paths if path.endswith(".receipt.json")})
