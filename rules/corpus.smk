# From corpus files to counts, shard by shard.

SHARDS = list(PLAN.corpus.shards)
ARTICLES = f"{WORK}/articles/{{shard}}.jsonl.zst"
TOKENS = f"{WORK}/tokens/{{shard}}.arrows"
# What `diff` reads: each article's words and quotations.
ARTICLE_COUNTS = expand([ARTICLES, TOKENS, f"{WORK}/counts/{{shard}}.arrow"], shard=SHARDS)
EXCERPT = f"{WORK}/excerpt.jsonl.zst"


rule sample_articles:
    """The prose of a shard's sampled articles."""
    input:
        PLAN.corpus.inputs,
    output:
        articles=ARTICLES,
        tally=f"{WORK}/articles/{{shard}}.json",
        titles=f"{WORK}/titles/{{shard}}.json",
    log:
        f"{OUT}/logs/sample_articles/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/sample_articles/{{shard}}.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    threads: PLAN.corpus.threads
    resources:
        mem_mb=lambda wildcards, threads, attempt: attempt * (700 + 300 * threads),
        runtime=MINUTES(10, per_gigabyte=200 if SETTINGS.method == "thesis" else 30),
    params:
        settings=step(
            "sample_articles",
            shard=PLAN.corpus.job,
            unused=PLAN.corpus.unused_readers,
            language=PLAN.corpus.markup,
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
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    threads: PLAN.corpus.threads
    resources:
        mem_mb=lambda wildcards, threads, attempt: attempt * (500 + 500 * threads),
        runtime=MINUTES(10, per_gigabyte=20),
    params:
        settings=step("count_tokens", language=PLAN.text_rules, method=SETTINGS.method),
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
        capitals=f"{WORK}/capitals.tsv",
        summary=f"{WORK}/corpus.json",
        counted=f"{WORK}/counted.json",
    log:
        f"{OUT}/logs/merge_counts.log",
    benchmark:
        f"{OUT}/benchmarks/merge_counts.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=300),
        runtime=MINUTES(10, per_gigabyte=2),
    params:
        settings=step(
            "merge_counts",
            corpus=PLAN.corpus.label,
            counted={
                "corpus": PLAN.corpus.label,
                "shards": SHARDS,
                "language": PLAN.text_rules,
                "method": SETTINGS.method,
            },
            is_english=PLAN.is_english,
            unused=["lexitone.text.guess"],  # It can refuse a corpus, but changes no count.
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
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(500 + SETTINGS.excerpt_words // 20_000),
        runtime=MINUTES(10, per_gigabyte=2),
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
    priority: FIRST * PLAN.vectors.model_is_trained
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500),
        runtime=lambda wildcards, attempt: attempt * (10 + SETTINGS.fasttext_words // 1_000_000),
    params:
        settings=step(
            "train_fasttext",
            language=PLAN.word_rules,
            words=SETTINGS.fasttext_words,
            is_quick=not PLAN.vectors.model_is_trained,
        ),
    script:
        "../scripts/train_fasttext.py"


rule cut_vectors:
    """Read a vector file once, and keep the words that one use of it needs."""
    input:
        source=lambda w: PLAN.vectors.sources[w.use],
        words=lambda w: PLAN.vectors.words[w.use],
    output:
        vectors=f"{WORK}/vectors/{{use}}.npz",
    log:
        f"{OUT}/logs/cut_vectors/{{use}}.log",
    benchmark:
        f"{OUT}/benchmarks/cut_vectors/{{use}}.tsv"
    priority: lambda w: FIRST * (w.use == "subjectivity")
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=PLAN.vectors.memory,
        runtime=MINUTES(10, per_gigabyte=1),
    params:
        settings=step("cut_vectors", language=PLAN.word_rules, stamp=PLAN.vectors.stamp),
    script:
        "../scripts/cut_vectors.py"


rule list_articles:
    """Every article's title and id."""
    input:
        titles=expand(f"{WORK}/titles/{{shard}}.json", shard=SHARDS),
    output:
        articles=f"{OUT}/articles.tsv.gz",
    log:
        f"{OUT}/logs/list_articles.log",
    benchmark:
        f"{OUT}/benchmarks/list_articles.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=300),
        runtime=MINUTES(10),
    params:
        settings=step("list_articles"),
    script:
        "../scripts/list_articles.py"
