# Multi-word expressions: found in a sample of articles, counted in every shard, and estimated like words.


rule find_expressions:
    """The runs of words that hold together most."""
    input:
        tokens=expand(TOKENS, shard=SHARDS),
        articles=expand(ARTICLES, shard=SHARDS),
        estimates=f"{WORK}/estimates.tsv",
        counts=f"{OUT}/counts.tsv",
    output:
        terms=f"{WORK}/expression_terms.tsv",
    log:
        f"{OUT}/logs/find_expressions.log",
    benchmark:
        f"{OUT}/benchmarks/find_expressions.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500, per_gigabyte=600),
        runtime=MINUTES(10, per_gigabyte=2),
    params:
        settings=step("find_expressions", language=PLAN.word_rules, persons=PLAN.grammar["persons"]),
    script:
        "../scripts/find_expressions.py"


rule count_expressions:
    """A shard's evidence of opinion, expression by expression."""
    input:
        tokens=TOKENS,
        terms=f"{WORK}/expression_terms.tsv",
    output:
        evidence=f"{WORK}/expression_evidence/{{shard}}.arrow",
    log:
        f"{OUT}/logs/count_expressions/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/count_expressions/{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("count_expressions", capitalised_nouns=PLAN.language.capitalised_nouns),
    script:
        "../scripts/count_expressions.py"


rule estimate_expressions:
    """Each expression's counts, and its subjectivity with an interval."""
    input:
        evidence=expand(f"{WORK}/expression_evidence/{{shard}}.arrow", shard=SHARDS),
        terms=f"{WORK}/expression_terms.tsv",
        estimates=f"{WORK}/estimates.tsv",
        fit=f"{WORK}/fit.json",
        lexicon=f"{OUT}/lexicon.tsv",
    output:
        expressions=f"{OUT}/expressions.tsv",
        rated=f"{WORK}/rated/expressions.tsv",
    log:
        f"{OUT}/logs/estimate_expressions.log",
    benchmark:
        f"{OUT}/benchmarks/estimate_expressions.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500, per_gigabyte=600),
        runtime=MINUTES(10),
    params:
        settings=step("estimate_expressions", model=READER),
    script:
        "../scripts/estimate_expressions.py"
