# The texts that the teachers and the context model learn from, and are judged on.

from lexitone.scoring.manifest import SHIPPED_WORDS

CONTEXT, TEACHERS = PLAN.context, PLAN.teachers
PASSAGES = f"{CONTEXT.work}/passages.jsonl"
MODEL_LABELS = {
    name: f"{TEACHERS.work}/model-labelled/{name}.jsonl"
    for name in ("real", "written", "written-kinds", "written-terms", "translations")
}
ALL_TESTS = CONTEXT.labelled(CONTEXT.benchmarks + CONTEXT.mark_benchmarks)


rule read_labelled:
    """One set of labelled texts, in the form that all share."""
    input:
        source=lambda w: (CONTEXT.own_file(w) or {}).get("path") or receipt(w.name),
    output:
        rows=f"{CONTEXT.work}/labelled/{{name}}.jsonl",
    log:
        f"{OUT}/logs/read_labelled/{{name}}.log",
    benchmark:
        f"{OUT}/benchmarks/read_labelled/{{name}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("read_labelled", file=CONTEXT.own_file, is_terms=lambda w: w.name in CONTEXT.term_benchmarks),
    script:
        "../scripts/read_labelled.py"


rule draw_passages:
    """The corpus's quoted and unquoted sentences to learn from."""
    input:
        excerpt=EXCERPT,
    output:
        passages=PASSAGES,
    log:
        f"{OUT}/logs/draw_passages.log",
    benchmark:
        f"{OUT}/benchmarks/draw_passages.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500),
        runtime=MINUTES(10),
    params:
        settings=step(
            "draw_passages",
            language=PLAN.text_rules,
            count=SETTINGS.context_passages,
            stamp=lambda w: stamp(SHIPPED_WORDS),
        ),
    script:
        "../scripts/draw_passages.py"


rule gather_model_labels:
    """The project's own labels, joined to those of their texts that are at hand."""
    input:
        sets=CONTEXT.labelled(CONTEXT.sets),
        articles=expand(ARTICLES, shard=SHARDS),
    output:
        **MODEL_LABELS,
    log:
        f"{OUT}/logs/gather_model_labels.log",
    benchmark:
        f"{OUT}/benchmarks/gather_model_labels.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(15, per_gigabyte=5),
    params:
        settings=step(
            "gather_model_labels", stamp=lambda w: TEACHERS.stamp("real", "written", "written-kinds", "written-terms")
        ),
    script:
        "../scripts/gather_model_labels.py"
