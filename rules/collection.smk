# A user's own collection of texts: scored shard by shard, then compared and evaluated.

from lexitone.workflow.paths import declarable
from lexitone.workflow.staleness import stamp

COLLECTION = PLAN.collection
SCORING_THREADS = 2
scored_shards = COLLECTION.scored_shards(checkpoints)


checkpoint split_table:
    """One table of texts, in shards."""
    input:
        table=lambda w: declarable([COLLECTION.tables[w.table]]),
    output:
        shards=directory(f"{COLLECTION.work}/shards/{{table}}"),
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
            column=SETTINGS.collection_column,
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
            voice=SETTINGS.collection_voice,
        ),
    script:
        "../scripts/score_shard.py"


rule score_documents:
    """The scores of a share of the documents."""
    input:
        model=COLLECTION.model_inputs,
    output:
        scored=f"{COLLECTION.work}/scored/documents/{{shard}}.jsonl",
        unreadable=f"{COLLECTION.work}/unreadable/{{shard}}.json",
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
            voice=SETTINGS.collection_voice,
            shard=COLLECTION.document_job,
        ),
    script:
        "../scripts/score_documents.py"


rule merge_scores:
    """All the rows with their scores."""
    input:
        shards=scored_shards,
        unreadable=expand(f"{COLLECTION.work}/unreadable/{{shard}}.json", shard=COLLECTION.documents),
    output:
        table=f"{COLLECTION.out}/scored.tsv",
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


rule compare_collection:
    """The groups, their differences or their trend, and the report on them."""
    input:
        shards=scored_shards,
        model=COLLECTION.model_inputs,
    output:
        **{name: f"{COLLECTION.out}/comparison_{name}.tsv" for name in ("groups", "differences", "trend")},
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
            by=SETTINGS.compare_by,
            cluster=SETTINGS.compare_cluster,
            model=COLLECTION.model_choice,
            seed=SETTINGS.seed,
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
            "evaluate_collection", label=SETTINGS.evaluate_label, score=SETTINGS.evaluate_score, seed=SETTINGS.seed
        ),
    script:
        "../scripts/evaluate_collection.py"
