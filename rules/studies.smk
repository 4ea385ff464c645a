# Sheets for human raters, and the scoring of their answers.

from lexitone.workflow.paths import declarable

STUDIES = PLAN.studies


rule draw_questionnaire:
    """The word questionnaire's key and handouts."""
    input:
        lexicon=f"{OUT}/lexicon.tsv",
        mpqa=receipt("mpqa"),
        sentiwordnet=receipt("sentiwordnet"),
        wordnet=receipt("wordnet"),
    output:
        record=f"{OUT}/studies/questionnaire.json",
    log:
        f"{OUT}/logs/draw_questionnaire.log",
    benchmark:
        f"{OUT}/benchmarks/draw_questionnaire.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=300),
        runtime=MINUTES(10),
    params:
        settings=step(
            "draw_questionnaire",
            edition=STUDIES.edition("questionnaire"),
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
        runtime=MINUTES(10),
    params:
        settings=step(
            "draw_ranking_check",
            edition=STUDIES.edition("ranking-check"),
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
        source=STUDIES.item_file or [f"{WORK}/noun_phrase_sample.tsv"],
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
        runtime=MINUTES(10),
    params:
        settings=step(
            "draw_best_worst",
            edition=STUDIES.edition("best-worst"),
            items=SETTINGS.best_worst_items,
            stamp=stamp(*STUDIES.item_file),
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
        runtime=MINUTES(10),
    params:
        settings=step("require_handouts"),
    script:
        "../scripts/require_handouts.py"


# Keys never change, and answers do not depend on the current draw: they are scored against the key they came from.
for KIND, ANSWERS in STUDIES.answers.items():
    NAME = f"score_{KIND.replace('-', '_')}"

    rule:
        name:
            NAME
        input:
            answers=declarable(ANSWERS),
        output:
            **STUDIES.scored(KIND),
        log:
            f"{OUT}/logs/{NAME}.log",
        benchmark:
            f"{OUT}/benchmarks/{NAME}.tsv"
        conda:
            "../envs/lexitone.yaml"
        resources:
            mem_mb=MEMORY(1000),
            runtime=MINUTES(10),
        params:
            settings=step(
                "score_study",
                kind=KIND,
                files=ANSWERS,
                stamp=stamp(*ANSWERS),
                key_folder=f"{STUDIES.folder}/keys",
                seed=SETTINGS.seed,
            ),
        script:
            "../scripts/score_study.py"
