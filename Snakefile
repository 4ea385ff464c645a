# Lexitone: how subjective, and how positive, is a word, a phrase or a text?

from pathlib import Path

from lexitone.workflow.job import one_line_errors
from lexitone.workflow.plan import Plan
from lexitone.workflow.report_plan import ReportPlan
from lexitone.workflow.run import Run
from lexitone.workflow.staleness import stamp

ROOT = Path(workflow.snakefile).parent


configfile: ROOT / "config.yaml"


with one_line_errors():
    PLAN = Plan(config, ROOT)
    REPORT = ReportPlan(PLAN)

SETTINGS, DATA, OUT, WORK = PLAN.settings, PLAN.data, PLAN.paths.out, PLAN.paths.work
RUN = Run(OUT, PLAN.corpus, workflow)
step, receipt = RUN.starting(PLAN.step), PLAN.paths.receipt
MEMORY, MINUTES = PLAN.corpus.megabytes, PLAN.corpus.minutes
FIRST = 1  # The priority of every job that the lexicon needs.


include: "rules/resources.smk"
include: "rules/corpus.smk"
include: "rules/subjectivity.smk"
include: "rules/expressions.smk"
include: "rules/polarity.smk"
include: "rules/model.smk"
include: "rules/labelled.smk"
include: "rules/teachers.smk"
include: "rules/context.smk"
include: "rules/collection.smk"
include: "rules/studies.smk"
include: "rules/report.smk"


rule all:
    """The lexicon, the model, metrics, figures, rankings, study sheets and report.html."""
    default_target: True
    input:
        f"{OUT}/report.html",
        MODEL.values(),
        f"{OUT}/model-summary.txt",
        f"{OUT}/exports/vader_lexicon.txt",
        f"{OUT}/exports/subjectivity_clues.tff",
        [f"{OUT}/scored.csv"] if SETTINGS.score_input else [],
        COLLECTION.results,
        [f"{OUT}/diff.html"] if SETTINGS.diff_with else [],
        # Named so that one that was deleted is made again.
        flatten(REPORT.inputs.values()),
        f"{OUT}/counts.tsv",


rule counts:
    """counts.tsv: how often each word is quoted, and how often it occurs. Each article's counts are kept for `diff`."""
    input:
        f"{OUT}/counts.tsv",
        f"{WORK}/counted.json",
        ARTICLE_COUNTS,


rule diff:
    """diff.tsv and diff.html: the words whose quoted use changed since the run that `diff_with` names."""
    input:
        f"{OUT}/diff.html",


rule lexicon:
    """lexicon.tsv, expressions.tsv and quotations.tsv: what `lexitone lookup --lexicon` reads."""
    input:
        f"{OUT}/lexicon.tsv",
        f"{OUT}/expressions.tsv",
        f"{OUT}/quotations.tsv",


rule model:
    """model/: what `lexitone score --model` loads. It ends by saying how good that is."""
    input:
        MODEL.values(),
        f"{OUT}/model-summary.txt",


rule development_sets:
    """The terms and sentences on which the word model's numbers are chosen."""
    input:
        DATA.required("development", f"{WORK}/ratings/development.tsv"),
        DATA.required("treebank_phrases", f"{WORK}/ratings/treebank_development_phrases.tsv", f"{WORK}/review_set.tsv"),
        DATA.required("nrc_vad_phrases", f"{WORK}/ratings/nrc_vad_phrases.tsv"),


rule context_model:
    """context-model/: the sentence encoder, with its benchmarks and its ablation. It needs the `train` extra."""
    input:
        CONTEXT.files("full"),
        PLAN.paths.metrics("context", "context_marks", "context_ablation"),


rule teachers:
    """Two large encoders, trained on the labelled sentences, with their benchmarks. It needs the `train` extra."""
    input:
        PLAN.paths.metrics("teacher_english", "teacher_multilingual"),


rule collection:
    """collection/: your own texts' scores, with the comparison and the evaluation that the config asks for."""
    input:
        COLLECTION.required_results,


rule mpqa:
    """The comparison with MPQA."""
    input:
        DATA.required("mpqa", f"{OUT}/metrics/mpqa_effects.tsv"),


rule silver:
    """The silver standard."""
    input:
        DATA.required("silver", f"{WORK}/ratings/silver.tsv"),


rule semeval:
    """The polarity table, with SemEval-2016 Task 7 in it."""
    input:
        DATA.required("semeval", f"{OUT}/metrics/polarity.tsv"),


rule questionnaire:
    """The word questionnaire's sheets and page."""
    input:
        DATA.required("mpqa", f"{WORK}/questionnaire.drawn"),


rule ranking_check:
    """The ranking check's sheets and page."""
    input:
        f"{WORK}/ranking-check.drawn",


rule best_worst:
    """The best-worst study's sheets and page."""
    input:
        f"{WORK}/best-worst.drawn",


onsuccess:
    RUN.succeeded()


onerror:
    RUN.failed()
