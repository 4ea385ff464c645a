# From corpus files to counts, shard by shard.

SHARDS = list(PLAN.corpus.shards)
ARTICLES = f"{WORK}/articles/{{shard}}.jsonl.zst"
TOKENS = f"{WORK}/tokens/{{shard}}.arrows"
EXCERPT = f"{WORK}/excerpt.jsonl.zst"


rule sample_articles:
    """The prose of a shard's sampled articles."""
    input:
        PLAN.corpus.inputs,
    output:
        articles=ARTICLES,
        tally=f"{WORK}/articles/{{shard}}.json",
    log:
        f"{OUT}/logs/sample_articles/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/sample_articles/{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(200 if SETTINGS.method == "thesis" else 30),
    params:
        settings=step(
            "sample_articles",
            shard=PLAN.corpus.job,
            language=PLAN.markup,
            method=SETTINGS.method,
            sample=SETTINGS.sample,
            seed=SETTINGS.seed if SETTINGS.sample < 1 else 0,
            straight_marks=SETTINGS.wikiextractor_straight_marks,
        ),
    script:
        "../scripts/sample_articles.py"


rule count_tokens:
    """A shard's cleaned tokens with their quotation flags, and their counts."""
    input:
        articles=ARTICLES,
    output:
        tokens=TOKENS,
        counts=f"{WORK}/counts/{{shard}}.arrow",
        tally=f"{WORK}/counts/{{shard}}.json",
    log:
        f"{OUT}/logs/count_tokens/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/count_tokens/{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(20),
    params:
        settings=step("count_tokens", language=PLAN.text, method=SETTINGS.method),
    script:
        "../scripts/count_tokens.py"


rule merge_counts:
    """Add up the shards."""
    input:
        counts=expand(f"{WORK}/counts/{{shard}}.arrow", shard=SHARDS),
        article_tallies=expand(f"{WORK}/articles/{{shard}}.json", shard=SHARDS),
        token_tallies=expand(f"{WORK}/counts/{{shard}}.json", shard=SHARDS),
    output:
        counts=f"{OUT}/counts.tsv",
        summary=f"{WORK}/corpus.json",
    log:
        f"{OUT}/logs/merge_counts.log",
    benchmark:
        f"{OUT}/benchmarks/merge_counts.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, 300),
        runtime=MINUTES(2),
    params:
        settings=step(
            "merge_counts",
            corpus=PLAN.corpus.label,
            language=PLAN.code,
            capitalised_nouns=PLAN.language.capitalised_nouns and SETTINGS.method != "thesis",
        ),
    script:
        "../scripts/merge_counts.py"


rule excerpt:
    """A random excerpt, for the steps that cannot afford the whole corpus."""
    input:
        articles=expand(ARTICLES, shard=SHARDS),
    output:
        excerpt=EXCERPT,
    log:
        f"{OUT}/logs/excerpt.log",
    benchmark:
        f"{OUT}/benchmarks/excerpt.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(500 + SETTINGS.excerpt_words // 20_000),
        runtime=MINUTES(2),
    params:
        settings=step("excerpt", words=SETTINGS.excerpt_words, seed=SETTINGS.seed),
    script:
        "../scripts/excerpt.py"


rule train_fasttext:
    """The corpus's own word vectors."""
    input:
        excerpt=EXCERPT,
    output:
        model=f"{WORK}/fasttext.bin",
    log:
        f"{OUT}/logs/train_fasttext.log",
    benchmark:
        f"{OUT}/benchmarks/train_fasttext.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500),
        runtime=lambda wildcards, attempt: attempt * (10 + SETTINGS.fasttext_words // 1_000_000),
    params:
        settings=step("train_fasttext", language=PLAN.words, words=SETTINGS.fasttext_words),
    script:
        "../scripts/train_fasttext.py"


rule cut_vectors:
    """Read a vector file once, and keep the words that one use of it needs."""
    input:
        source=lambda w: PLAN.vector_source(w.use),
        words=PLAN.vector_words,
    output:
        vectors=f"{WORK}/vectors/{{use}}.npz",
    log:
        f"{OUT}/logs/cut_vectors/{{use}}.log",
    benchmark:
        f"{OUT}/benchmarks/cut_vectors/{{use}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=PLAN.vector_memory,
        runtime=MINUTES(1),
    params:
        settings=step("cut_vectors", language=PLAN.words, stamp=lambda w: PLAN.stamp_of_own(PLAN.vector_source(w.use))),
    script:
        "../scripts/cut_vectors.py"
