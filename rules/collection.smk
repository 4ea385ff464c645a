# A user's own collection of texts: scored shard by shard, then compared and evaluated.

from lexitone.workflow.paths import declarable

COLLECTION = PLAN.collection
SCORING_THREADS = 2
DATES = SETTINGS.compare_period, SETTINGS.compare_day_first
LABEL_SCALE = SETTINGS.label_order, SETTINGS.label_scale
scored_shards = COLLECTION.scored_shards(checkpoints)


checkpoint split_table:
    """One table of texts, in shards."""
    input:
        table=lambda w: declarable([COLLECTION.tables[w.table]]),
    output:
        shards=directory(f"{COLLECTION.work}/shards/{{table}}"),
        unread=f"{COLLECTION.work}/unread/tables/{{table}}.json",
    log:
        f"{OUT}/logs/split_table/{{table}}.log",
    benchmark:
        f"{OUT}/benchmarks/split_table/{{table}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(120),
    params:
        settings=step(
            "split_table",
            file=lambda w: COLLECTION.tables[w.table],
            stamp=lambda w: stamp(COLLECTION.tables[w.table]),
            layout=COLLECTION.layout,
            is_among_tables=COLLECTION.is_among_tables,
            rows=SETTINGS.collection_shard_rows,
        ),
    script:
        "../scripts/split_table.py"


rule score_shard:
    """One shard's scores."""
    input:
        shards=f"{COLLECTION.work}/shards/{{table}}",
        model=COLLECTION.model_inputs,
    output:
        scored=f"{COLLECTION.work}/scored/tables/{{table}}/{{shard}}.jsonl",
    log:
        f"{OUT}/logs/score_shard/{{table}}-{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/score_shard/{{table}}-{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    threads: SCORING_THREADS
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(60),
    params:
        settings=step(
            "score_shard",
            model=COLLECTION.model_choice,
            own_words=[SETTINGS.own_words, stamp(SETTINGS.own_words)],
            targets=[SETTINGS.collection_targets, stamp(SETTINGS.collection_targets)],
            voice=SETTINGS.collection_voice,
            probabilities=SETTINGS.collection_probabilities,
            by_sentence=SETTINGS.collection_by_sentence,
        ),
    script:
        "../scripts/score_shard.py"


rule score_documents:
    """The scores of a share of the documents."""
    input:
        model=COLLECTION.model_inputs,
    output:
        scored=f"{COLLECTION.work}/scored/documents/{{shard}}.jsonl",
        unread=f"{COLLECTION.work}/unread/documents/{{shard}}.json",
    log:
        f"{OUT}/logs/score_documents/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/score_documents/{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    threads: SCORING_THREADS
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(60),
    params:
        settings=step(
            "score_documents",
            model=COLLECTION.model_choice,
            own_words=[SETTINGS.own_words, stamp(SETTINGS.own_words)],
            targets=[SETTINGS.collection_targets, stamp(SETTINGS.collection_targets)],
            voice=SETTINGS.collection_voice,
            probabilities=SETTINGS.collection_probabilities,
            by_sentence=SETTINGS.collection_by_sentence,
            shard=COLLECTION.document_job,
            root=COLLECTION.root,
            encoding=SETTINGS.collection_encoding,
        ),
    script:
        "../scripts/score_documents.py"


rule merge_scores:
    """All the rows with their scores, and the files that could not be read."""
    input:
        shards=scored_shards,
        unread=COLLECTION.unread,
    output:
        table=f"{COLLECTION.out}/scored.tsv",
        unread=f"{COLLECTION.out}/not-read.txt",
    log:
        f"{OUT}/logs/merge_scores.log",
    benchmark:
        f"{OUT}/benchmarks/merge_scores.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(60),
    params:
        settings=step("merge_scores"),
    script:
        "../scripts/merge_scores.py"


rule sample_collection:
    """Rows for people to label. The page and its key are not declared, so no rerun deletes those that were sent."""
    input:
        shards=scored_shards,
    output:
        record=f"{COLLECTION.out}/sample.txt",
    log:
        f"{OUT}/logs/sample_collection.log",
    benchmark:
        f"{OUT}/benchmarks/sample_collection.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(60),
    params:
        settings=step(
            "sample_collection",
            score=SETTINGS.compare_score,
            size=SETTINGS.compare_sample,
            folder=PLAN.studies.folder,
            by=SETTINGS.compare_by,
            dates=DATES,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/sample_collection.py"


rule compare_collection:
    """The groups, their differences or their trend, and the report on them."""
    input:
        shards=scored_shards,
        model=COLLECTION.model_inputs,
        answers=declarable(COLLECTION.answers),
    output:
        **{name: f"{COLLECTION.out}/comparison_{name}.tsv" for name in ("groups", "differences", "trend", "agreement")},
        page=report(f"{COLLECTION.out}/comparison.html", caption="captions/report.rst", category="Collection"),
    log:
        f"{OUT}/logs/compare_collection.log",
    benchmark:
        f"{OUT}/benchmarks/compare_collection.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(60),
    params:
        settings=step(
            "compare_collection",
            request=[SETTINGS.compare_by, SETTINGS.compare_cluster, SETTINGS.compare_score, *DATES, SETTINGS.seed],
            labelling=[SETTINGS.compare_label, COLLECTION.answers, *LABEL_SCALE],
            stamp=lambda w: stamp(*COLLECTION.answers),
            model=COLLECTION.model_choice,
            own_words=SETTINGS.own_words,
        ),
    script:
        "../scripts/compare_collection.py"


rule evaluate_collection:
    """The scores against the collection's own labels."""
    input:
        shards=scored_shards,
    output:
        **{name: f"{COLLECTION.out}/evaluation_{name}.tsv" for name in ("measures", "confusion", "misses")},
    log:
        f"{OUT}/logs/evaluate_collection.log",
    benchmark:
        f"{OUT}/benchmarks/evaluate_collection.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(60),
    params:
        settings=step(
            "evaluate_collection",
            label=SETTINGS.evaluate_label,
            score=SETTINGS.evaluate_score,
            scale=LABEL_SCALE,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/evaluate_collection.py"
