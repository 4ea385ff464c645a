# Rated terms, the thesis's silver standard and grid, our word priors, and their evaluation.

from lexitone.resources.catalogue import catalogue
from lexitone.text.language import MARKUP_FIELDS
from lexitone.workflow.paths import declarable

RATED = [*catalogue(), *PLAN.polarity.own_training, *PLAN.polarity.own_benchmarks]


rule read_ratings:
    """One lexicon's or benchmark's polarity by term, from -1 to 1."""
    input:
        source=lambda w: (PLAN.polarity.rated_file(w) or {}).get("path") or receipt(w.name),
    output:
        ratings=f"{WORK}/ratings/{{name}}.tsv",
    log:
        f"{OUT}/logs/read_ratings/{{name}}.log",
    benchmark:
        f"{OUT}/benchmarks/read_ratings/{{name}}.tsv"
    wildcard_constraints:
        name="|".join(RATED),
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("read_ratings", file=PLAN.polarity.rated_file),
    script:
        "../scripts/read_ratings.py"


rule split_vader:
    """Hold some of VADER's words out of the grid's training."""
    input:
        vader=f"{WORK}/ratings/vader.tsv",
    output:
        training=f"{WORK}/ratings/vader_training.tsv",
        held_out=f"{WORK}/ratings/vader_held_out.tsv",
    log:
        f"{OUT}/logs/split_vader.log",
    benchmark:
        f"{OUT}/benchmarks/split_vader.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("split_vader", seed=SETTINGS.seed),
    script:
        "../scripts/split_vader.py"


rule development_terms:
    """The terms of SCL-NMA that are not in the SemEval test set."""
    input:
        scl_nma=f"{WORK}/ratings/scl_nma.tsv",
        semeval=f"{WORK}/ratings/semeval.tsv",
    output:
        ratings=f"{WORK}/ratings/development.tsv",
    log:
        f"{OUT}/logs/development_terms.log",
    benchmark:
        f"{OUT}/benchmarks/development_terms.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("development_terms"),
    script:
        "../scripts/development_terms.py"


rule nrc_vad_phrases:
    """NRC-VAD's multi-word terms, for development."""
    input:
        receipt=receipt("nrc_vad2"),
    output:
        ratings=f"{WORK}/ratings/nrc_vad_phrases.tsv",
    log:
        f"{OUT}/logs/nrc_vad_phrases.log",
    benchmark:
        f"{OUT}/benchmarks/nrc_vad_phrases.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("nrc_vad_phrases"),
    script:
        "../scripts/nrc_vad_phrases.py"


rule treebank_phrases:
    """The noun phrases of the treebank's test split, or of its development split."""
    input:
        treebank=receipt("treebank"),
        parser=receipt("spacy_en"),
    output:
        ratings=f"{WORK}/ratings/treebank_{{part}}.tsv",
    log:
        f"{OUT}/logs/treebank_{{part}}.log",
    benchmark:
        f"{OUT}/benchmarks/treebank_{{part}}.tsv"
    wildcard_constraints:
        part="phrases|development_phrases",
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10),
    params:
        settings=step("treebank_phrases"),
    script:
        "../scripts/treebank_phrases.py"


rule noun_phrases:
    """The noun phrases of a text collection, and a sample of them."""
    input:
        texts=declarable(PLAN.phrases.sources) if PLAN.phrases.sources else [EXCERPT],
        parser=PLAN.phrases.parser_inputs,
    output:
        phrases=f"{WORK}/noun_phrases.tsv",
        sample=f"{WORK}/noun_phrase_sample.tsv",
    log:
        f"{OUT}/logs/noun_phrases.log",
    benchmark:
        f"{OUT}/benchmarks/noun_phrases.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500),
        runtime=lambda wildcards, attempt: attempt * (10 + SETTINGS.phrase_corpus_words // 100_000),
    params:
        settings=step(
            "noun_phrases",
            sources=PLAN.phrases.sources,
            stamp=stamp(*PLAN.phrases.files),
            parser=PLAN.phrases.parser,
            parser_stamp=PLAN.phrases.parser_stamp,
            language=PLAN.language.only(MARKUP_FIELDS),
            words=SETTINGS.phrase_corpus_words,
            min_words=SETTINGS.phrase_min_words,
            size=SETTINGS.phrase_sample,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/noun_phrases.py"


rule collect_terms:
    """Every term that the systems are asked to score, without its rating."""
    input:
        tables=PLAN.paths.ratings(PLAN.polarity.benchmarks)
        + [f"{WORK}/noun_phrase_sample.tsv"] * PLAN.phrases.are_ranked,
    output:
        terms=f"{WORK}/terms.tsv",
    log:
        f"{OUT}/logs/collect_terms.log",
    benchmark:
        f"{OUT}/benchmarks/collect_terms.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("collect_terms", examples=PLAN.is_english),
    script:
        "../scripts/collect_terms.py"


rule silver_training:
    """Silver labels for SCL-NMA's terms."""
    input:
        terms=f"{WORK}/ratings/scl_nma.tsv",
        emolex=receipt("emolex"),
        mpqa=receipt("mpqa"),
        polart=receipt("polart"),
        wordnet=receipt("wordnet"),
        parser=receipt("spacy_en"),
    output:
        scores=f"{WORK}/ratings/silver.tsv",
    log:
        f"{OUT}/logs/silver_training.log",
    benchmark:
        f"{OUT}/benchmarks/silver_training.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10),
    params:
        settings=step("silver_standard", column="score"),
    script:
        "../scripts/silver_standard.py"


rule silver_predictions:
    """The silver standard's own scores."""
    input:
        terms=f"{WORK}/terms.tsv",
        emolex=receipt("emolex"),
        mpqa=receipt("mpqa"),
        polart=receipt("polart"),
        wordnet=receipt("wordnet"),
        parser=receipt("spacy_en"),
    output:
        scores=f"{WORK}/predictions/silver.tsv",
    log:
        f"{OUT}/logs/silver_predictions.log",
    benchmark:
        f"{OUT}/benchmarks/silver_predictions.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10),
    params:
        settings=step("silver_standard", column="silver"),
    script:
        "../scripts/silver_standard.py"


rule train_regressor:
    """One cell of the thesis's grid."""
    input:
        ratings=f"{WORK}/ratings/{{data}}.tsv",
        vectors=f"{WORK}/vectors/{{kind}}.npz",
    output:
        model=f"{OUT}/grid/{{data}}-{{kind}}-{{regressor}}.npz",
        errors=f"{OUT}/grid/{{data}}-{{kind}}-{{regressor}}.json",
    log:
        f"{OUT}/logs/train_regressor/{{data}}-{{kind}}-{{regressor}}.log",
    benchmark:
        f"{OUT}/benchmarks/train_regressor/{{data}}-{{kind}}-{{regressor}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500),
        runtime=lambda wildcards, attempt: attempt * (90 if wildcards.regressor == "svr" else 10),
    params:
        settings=step("train_regressor", language=PLAN.word_rules, seed=SETTINGS.seed),
    script:
        "../scripts/train_regressor.py"


rule predict_grid:
    """The stored regressors' scores."""
    input:
        models=expand(f"{OUT}/grid/{{cell}}.npz", cell=PLAN.polarity.grid_cells),
        errors=expand(f"{OUT}/grid/{{cell}}.json", cell=PLAN.polarity.grid_cells),
        word2vec=f"{WORK}/vectors/word2vec.npz",
        fasttext=f"{WORK}/vectors/fasttext.npz",
        terms=f"{WORK}/terms.tsv",
    output:
        scores=f"{WORK}/predictions/grid.tsv",
        table=f"{OUT}/metrics/grid.tsv",
    log:
        f"{OUT}/logs/predict_grid.log",
    benchmark:
        f"{OUT}/benchmarks/predict_grid.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10),
    params:
        settings=step("predict_grid", cells=PLAN.polarity.grid_cells, language=PLAN.word_rules),
    script:
        "../scripts/predict_grid.py"


rule word_priors:
    """Each word's polarity out of context, from all sources or with something left out."""
    input:
        sources=lambda w: PLAN.paths.ratings(PLAN.polarity.variants[w.variant].sources),
        unseen=lambda w: PLAN.paths.ratings(filter(None, [PLAN.polarity.variants[w.variant].without_words_of])),
        vectors=f"{WORK}/vectors/polarity.npz",
    output:
        priors=f"{WORK}/priors/{{variant}}.tsv",
    log:
        f"{OUT}/logs/word_priors/{{variant}}.log",
    benchmark:
        f"{OUT}/benchmarks/word_priors/{{variant}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500),
        runtime=MINUTES(10),
    params:
        settings=step(
            "word_priors", variant=PLAN.polarity.variant, inflections=PLAN.grammar["inflections"], seed=SETTINGS.seed
        ),
    script:
        "../scripts/word_priors.py"


rule predict_lexitone:
    """Our model's scores, whole and with each mechanism off."""
    input:
        priors=expand(f"{WORK}/priors/{{variant}}.tsv", variant=PLAN.polarity.variants),
        sentences=LESSONS,
        lists=PLAN.polarity.rated_by_people,
        vectors=f"{WORK}/vectors/polarity.npz",
        wordnet=DATA.english_receipts("wordnet"),
        terms=f"{WORK}/terms.tsv",
    output:
        scores=f"{WORK}/predictions/lexitone.tsv",
    log:
        f"{OUT}/logs/predict_lexitone.log",
    benchmark:
        f"{OUT}/benchmarks/predict_lexitone.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1500),
        runtime=MINUTES(10),
    params:
        settings=step(
            "predict_lexitone",
            systems={each.system: each.sources for each in PLAN.polarity.variants.values()},
            language=PLAN.word_rules,
            grammar=PLAN.grammar,
        ),
    script:
        "../scripts/predict_lexitone.py"


rule predict_peers:
    """VADER's and TextBlob's scores."""
    input:
        terms=f"{WORK}/terms.tsv",
    output:
        scores=f"{WORK}/predictions/peers.tsv",
    log:
        f"{OUT}/logs/predict_peers.log",
    benchmark:
        f"{OUT}/benchmarks/predict_peers.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("predict_peers"),
    script:
        "../scripts/predict_peers.py"


rule evaluate_polarity:
    """Every system on every benchmark, beside the published figures."""
    input:
        benchmarks=PLAN.paths.ratings(PLAN.polarity.benchmarks),
        predictions=PLAN.polarity.predictions,
    output:
        table=f"{OUT}/metrics/polarity.tsv",
    log:
        f"{OUT}/logs/evaluate_polarity.log",
    benchmark:
        f"{OUT}/benchmarks/evaluate_polarity.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step(
            "evaluate_polarity",
            left_out={
                each.without_words_of: each.system for each in PLAN.polarity.variants.values() if each.without_words_of
            },
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/evaluate_polarity.py"


rule rank_phrases:
    """The sampled noun phrases and the thesis's examples, most positive first."""
    input:
        sample=f"{WORK}/noun_phrase_sample.tsv",
        predictions=PLAN.polarity.predictions,
    output:
        phrases=f"{OUT}/rankings/noun_phrases.tsv",
        examples=f"{OUT}/rankings/examples.tsv",
    log:
        f"{OUT}/logs/rank_phrases.log",
    benchmark:
        f"{OUT}/benchmarks/rank_phrases.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("rank_phrases", examples=PLAN.is_english),
    script:
        "../scripts/rank_phrases.py"
