# Sheets for human raters, and the scoring of their answers.

from lexitone.workflow.corpus_plan import declarable
from lexitone.workflow.staleness import stamp

# Keys never change, and answers do not depend on the current draw: they are scored against the key they came from.
KEYS = f"{OUT}/studies/keys"
ITEM_FILE = [SETTINGS.best_worst_items] if isinstance(SETTINGS.best_worst_items, str) else []


rule draw_questionnaire:
    """The word questionnaire's key and handouts."""
    input:
        lexicon=f"{OUT}/lexicon.tsv",
        mpqa=PLAN.receipt("mpqa"),
        sentiwordnet=PLAN.receipt("sentiwordnet"),
        wordnet=PLAN.receipt("wordnet"),
    output:
        record=f"{OUT}/studies/questionnaire.json",
    log:
        f"{OUT}/logs/draw_questionnaire.log",
    benchmark:
        f"{OUT}/benchmarks/draw_questionnaire.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, 300),
        runtime=MINUTES(0),
    params:
        settings=step(
            "draw_questionnaire",
            sizes={
                "controls": SETTINGS.questionnaire_controls,
                "words": SETTINGS.questionnaire_words,
                "high_bucket": SETTINGS.questionnaire_high_bucket,
            },
            raters=SETTINGS.raters,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_questionnaire.py"


rule draw_ranking_check:
    """The ranking check's key and handouts."""
    input:
        ranking=f"{OUT}/rankings/noun_phrases.tsv",
    output:
        record=f"{OUT}/studies/ranking-check.json",
    log:
        f"{OUT}/logs/draw_ranking_check.log",
    benchmark:
        f"{OUT}/benchmarks/draw_ranking_check.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "draw_ranking_check",
            window=SETTINGS.ranking_window,
            overlap=SETTINGS.ranking_overlap,
            raters=SETTINGS.raters,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_ranking_check.py"


rule draw_best_worst:
    """The best-worst study's key and handouts."""
    input:
        source=ITEM_FILE or [f"{WORK}/noun_phrase_sample.tsv"],
    output:
        record=f"{OUT}/studies/best-worst.json",
    log:
        f"{OUT}/logs/draw_best_worst.log",
    benchmark:
        f"{OUT}/benchmarks/draw_best_worst.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "draw_best_worst",
            items=SETTINGS.best_worst_items,
            stamp=stamp(*ITEM_FILE),
            appearances=SETTINGS.best_worst_appearances,
            raters=SETTINGS.raters,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_best_worst.py"


rule require_handouts:
    """Fail if a study that was asked for by name could not be drawn."""
    input:
        record=f"{OUT}/studies/{{kind}}.json",
    output:
        done=touch(f"{WORK}/{{kind}}.drawn"),
    log:
        f"{OUT}/logs/require_handouts/{{kind}}.log",
    benchmark:
        f"{OUT}/benchmarks/require_handouts/{{kind}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step("require_handouts"),
    script:
        "../scripts/require_handouts.py"


rule score_questionnaire:
    """Score the answers to the questionnaire study."""
    input:
        answers=declarable(OUTPUTS.answers["questionnaire"]),
    output:
        **OUTPUTS.scored("questionnaire"),
    log:
        f"{OUT}/logs/score_questionnaire.log",
    benchmark:
        f"{OUT}/benchmarks/score_questionnaire.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "score_study",
            kind="questionnaire",
            files=OUTPUTS.answers["questionnaire"],
            stamp=stamp(*OUTPUTS.answers["questionnaire"]),
            key_folder=KEYS,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/score_study.py"


rule score_ranking_check:
    """Score the answers to the ranking-check study."""
    input:
        answers=declarable(OUTPUTS.answers["ranking-check"]),
    output:
        **OUTPUTS.scored("ranking-check"),
    log:
        f"{OUT}/logs/score_ranking_check.log",
    benchmark:
        f"{OUT}/benchmarks/score_ranking_check.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "score_study",
            kind="ranking-check",
            files=OUTPUTS.answers["ranking-check"],
            stamp=stamp(*OUTPUTS.answers["ranking-check"]),
            key_folder=KEYS,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/score_study.py"


rule score_best_worst:
    """Score the answers to the best-worst study."""
    input:
        answers=declarable(OUTPUTS.answers["best-worst"]),
    output:
        **OUTPUTS.scored("best-worst"),
    log:
        f"{OUT}/logs/score_best_worst.log",
    benchmark:
        f"{OUT}/benchmarks/score_best_worst.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(0),
    params:
        settings=step(
            "score_study",
            kind="best-worst",
            files=OUTPUTS.answers["best-worst"],
            stamp=stamp(*OUTPUTS.answers["best-worst"]),
            key_folder=KEYS,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/score_study.py"
