# The lexicon, and its comparison with MPQA and SentiWordNet.

from lexitone.scoring.manifest import MANIFEST, SHIPPED_CONTEXT

STOP_FILE = [SETTINGS.stop_words] if isinstance(SETTINGS.stop_words, str) else []
STOP_WORDS = PLAN.language.stop_words if SETTINGS.stop_words is None else SETTINGS.stop_words
# The shipped context model reads the corpus. Its manifest holds the checksums of its files.
READER = stamp(SHIPPED_CONTEXT / MANIFEST)
LESSONS = [f"{WORK}/rated/{name}.tsv" for name in ("sentences", "open_sentences")]  # For the word model.
WRITTEN = lambda w: PLAN.teachers.stamp("written", "written-kinds", "written-terms")


rule weigh_quotations:
    """A shard's evidence of opinion, word by word."""
    input:
        tokens=TOKENS,
    output:
        evidence=f"{WORK}/evidence/{{shard}}.arrow",
    log:
        f"{OUT}/logs/weigh_quotations/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/weigh_quotations/{{shard}}.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("weigh_quotations", capitalised_nouns=PLAN.language.capitalised_nouns),
    script:
        "../scripts/weigh_quotations.py"


rule rate_words:
    """The context model's rating of each common word."""
    input:
        counts=f"{OUT}/counts.tsv",
    output:
        words=f"{WORK}/rated/words.tsv",
        ratings=f"{WORK}/ratings/context_model.tsv",
    log:
        f"{OUT}/logs/rate_words.log",
    benchmark:
        f"{OUT}/benchmarks/rate_words.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500, per_gigabyte=600),
        runtime=MINUTES(10),
    params:
        settings=step(
            "rate_words",
            language=PLAN.word_rules,
            most=SETTINGS.rated_words,
            charged=PLAN.grammar["charged_names"],
            written=WRITTEN,
            model=READER,
        ),
    script:
        "../scripts/rate_words.py"


rule rate_sentences:
    """The context model's scores for a sample of quoted and unquoted sentences, and its marks on the latter."""
    input:
        counts=f"{OUT}/counts.tsv",
        excerpt=EXCERPT,
    output:
        sentences=f"{WORK}/rated/sentences.tsv",
        loaded=f"{WORK}/rated/loaded.tsv",
    log:
        f"{OUT}/logs/rate_sentences.log",
    benchmark:
        f"{OUT}/benchmarks/rate_sentences.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500),
        runtime=MINUTES(10 + (SETTINGS.rated_sentences + SETTINGS.marked_sentences) // 3000),
    params:
        settings=step(
            "rate_sentences",
            language=PLAN.text_rules,
            method=SETTINGS.method,
            most=SETTINGS.rated_sentences,
            most_marked=SETTINGS.marked_sentences,
            model=READER,
        ),
    script:
        "../scripts/rate_sentences.py"


rule estimate_subjectivity:
    """Each word's subjectivity, with its interval."""
    input:
        evidence=expand(f"{WORK}/evidence/{{shard}}.arrow", shard=SHARDS),
        counts=f"{OUT}/counts.tsv",
        words=f"{WORK}/rated/words.tsv",
        sentences=f"{WORK}/rated/sentences.tsv",
        loaded=f"{WORK}/rated/loaded.tsv",
        vectors=f"{WORK}/vectors/subjectivity.npz",
    output:
        estimates=f"{WORK}/estimates.tsv",
        evidence=f"{WORK}/evidence.npz",
        fit=f"{WORK}/fit.json",
    log:
        f"{OUT}/logs/estimate_subjectivity.log",
    benchmark:
        f"{OUT}/benchmarks/estimate_subjectivity.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500, per_gigabyte=1500),
        runtime=MINUTES(10, per_gigabyte=3),
    params:
        settings=step(
            "estimate_subjectivity", language=PLAN.word_rules, min_total=min(SETTINGS.threshold, 3), seed=SETTINGS.seed
        ),
    script:
        "../scripts/estimate_subjectivity.py"


rule build_lexicon:
    """The words that qualify, with their Quote Score and estimate."""
    input:
        counts=f"{OUT}/counts.tsv",
        estimates=f"{WORK}/estimates.tsv",
        rated=f"{WORK}/rated/words.tsv",
        stop_file=STOP_FILE,
        word_list=DATA.english_receipts("word_list") if SETTINGS.method == "thesis" else [],
    output:
        lexicon=f"{OUT}/lexicon.tsv",
        tally=f"{WORK}/lexicon.json",
    log:
        f"{OUT}/logs/build_lexicon.log",
    benchmark:
        f"{OUT}/benchmarks/build_lexicon.tsv"
    priority: FIRST
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=600),
        runtime=MINUTES(10),
    params:
        settings=step(
            "build_lexicon",
            language=PLAN.word_rules,
            stop_words=STOP_WORDS,
            stamp=stamp(*STOP_FILE),
            threshold=SETTINGS.threshold,
        ),
    script:
        "../scripts/build_lexicon.py"


rule thesis_vocabulary:
    """The words that the thesis evaluates, rare ones included: in English, those in NLTK's list."""
    input:
        counts=f"{OUT}/counts.tsv",
        lexicon=f"{OUT}/lexicon.tsv",
        stop_file=STOP_FILE,
        word_list=DATA.english_receipts("word_list"),
    output:
        vocabulary=f"{WORK}/vocabulary.tsv",
        unfiltered=f"{WORK}/vocabulary_unfiltered.tsv",
        distribution=f"{OUT}/metrics/distribution.tsv",
    log:
        f"{OUT}/logs/thesis_vocabulary.log",
    benchmark:
        f"{OUT}/benchmarks/thesis_vocabulary.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=600),
        runtime=MINUTES(10),
    params:
        settings=step("thesis_vocabulary", stop_words=STOP_WORDS, stamp=stamp(*STOP_FILE)),
    script:
        "../scripts/thesis_vocabulary.py"


rule compare_mpqa:
    """The thesis's Tables 1 and 2, with AUC."""
    input:
        vocabulary=f"{WORK}/vocabulary.tsv",
        mpqa=receipt("mpqa"),
    output:
        words=f"{WORK}/mpqa_words.tsv",
        groups=f"{OUT}/metrics/mpqa_groups.tsv",
        effects=f"{OUT}/metrics/mpqa_effects.tsv",
    log:
        f"{OUT}/logs/compare_mpqa.log",
    benchmark:
        f"{OUT}/benchmarks/compare_mpqa.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("compare_mpqa"),
    script:
        "../scripts/compare_mpqa.py"


rule compare_sentiwordnet:
    """The thesis's Table 3, tau and rho."""
    input:
        vocabulary=f"{WORK}/vocabulary.tsv",
        sentiwordnet=receipt("sentiwordnet"),
    output:
        words=f"{WORK}/sentiwordnet_words.tsv",
        scores=f"{OUT}/metrics/sentiwordnet_scores.tsv",
        agreement=f"{OUT}/metrics/sentiwordnet_agreement.tsv",
    log:
        f"{OUT}/logs/compare_sentiwordnet.log",
    benchmark:
        f"{OUT}/benchmarks/compare_sentiwordnet.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("compare_sentiwordnet"),
    script:
        "../scripts/compare_sentiwordnet.py"


rule count_overlaps:
    """How many words the lexicons share."""
    input:
        vocabulary=f"{WORK}/vocabulary.tsv",
        word_list=receipt("word_list"),
        sentiwordnet=receipt("sentiwordnet"),
        mpqa=DATA.receipts(["mpqa"]),
    output:
        overlaps=f"{OUT}/metrics/overlaps.tsv",
    log:
        f"{OUT}/logs/count_overlaps.log",
    benchmark:
        f"{OUT}/benchmarks/count_overlaps.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("count_overlaps"),
    script:
        "../scripts/count_overlaps.py"


rule diagnose_estimate:
    """The estimate's ablation, and its curve against corpus size."""
    input:
        vocabulary=f"{WORK}/vocabulary.tsv",
        evidence=f"{WORK}/evidence.npz",
        fit=f"{WORK}/fit.json",
        vectors=f"{WORK}/vectors/subjectivity.npz",
        sentiwordnet=receipt("sentiwordnet"),
        mpqa=DATA.receipts(["mpqa"]),
    output:
        ablation=f"{OUT}/metrics/estimate_ablation.tsv",
        curve=f"{OUT}/metrics/estimate_curve.tsv",
    log:
        f"{OUT}/logs/diagnose_estimate.log",
    benchmark:
        f"{OUT}/benchmarks/diagnose_estimate.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500, per_gigabyte=1500),
        runtime=MINUTES(10, per_gigabyte=3),
    params:
        settings=step("diagnose_estimate", seed=SETTINGS.seed),
    script:
        "../scripts/diagnose_estimate.py"


rule check_intervals:
    """How often the estimate's intervals hold on held-out articles."""
    input:
        evidence=f"{WORK}/evidence.npz",
        vectors=f"{WORK}/vectors/subjectivity.npz",
    output:
        coverage=f"{OUT}/metrics/estimate_intervals.tsv",
    log:
        f"{OUT}/logs/check_intervals.log",
    benchmark:
        f"{OUT}/benchmarks/check_intervals.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500, per_gigabyte=1500),
        runtime=MINUTES(10, per_gigabyte=3),
    params:
        settings=step("check_intervals", seed=SETTINGS.seed),
    script:
        "../scripts/check_intervals.py"


rule quoted_examples:
    """A shard's best quotations for each word and expression."""
    input:
        articles=ARTICLES,
        terms=f"{WORK}/expression_terms.tsv",
    output:
        examples=f"{WORK}/examples/{{shard}}.tsv",
    log:
        f"{OUT}/logs/quoted_examples/{{shard}}.log",
    benchmark:
        f"{OUT}/benchmarks/quoted_examples/{{shard}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10, per_gigabyte=60),
    params:
        settings=step("quoted_examples", language=PLAN.text_rules, method=SETTINGS.method),
    script:
        "../scripts/quoted_examples.py"


rule merge_examples:
    """Up to two real quotations for each entry."""
    input:
        examples=expand(f"{WORK}/examples/{{shard}}.tsv", shard=SHARDS),
        entries=[f"{OUT}/lexicon.tsv", f"{OUT}/expressions.tsv"],
    output:
        quotations=f"{OUT}/quotations.tsv",
    log:
        f"{OUT}/logs/merge_examples.log",
    benchmark:
        f"{OUT}/benchmarks/merge_examples.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000, per_gigabyte=500),
        runtime=MINUTES(10, per_gigabyte=5),
    params:
        settings=step("merge_examples", language=PLAN.word_rules),
    script:
        "../scripts/merge_examples.py"


rule diff_runs:
    """The words whose quoted use changed, from another run's corpus to this one's."""
    input:
        counted=f"{WORK}/counted.json",
        counts=f"{OUT}/counts.tsv",
        kept=ARTICLE_COUNTS,
    output:
        table=f"{OUT}/diff.tsv",
        page=report(f"{OUT}/diff.html", caption="captions/report.rst", category="Report"),
    log:
        f"{OUT}/logs/diff_runs.log",
    benchmark:
        f"{OUT}/benchmarks/diff_runs.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000, per_gigabyte=1000),
        runtime=MINUTES(10, per_gigabyte=30),
    params:
        settings=step("diff_runs", folders=[SETTINGS.diff_with, OUT], stamp=PLAN.other_run_stamp),
    script:
        "../scripts/diff_runs.py"
