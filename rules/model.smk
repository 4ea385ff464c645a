# The model that `lexitone score` loads, its benchmarks, and what is made with it.

from lexitone.resources.catalogue import Role

MODEL = {"description": f"{OUT}/model/model.json", "words": f"{OUT}/model/words.tsv.gz"}


rule rate_open_sentences:
    """The context model's scores for the open sentences at hand, which are of more kinds than an encyclopedia's."""
    input:
        sets=PLAN.context.labelled(PLAN.context.distilled_sets),
        tests=PLAN.context.labelled(PLAN.context.tests_at_hand),
    output:
        sentences=f"{WORK}/rated/open_sentences.tsv",
    log:
        f"{OUT}/logs/rate_open_sentences.log",
    benchmark:
        f"{OUT}/benchmarks/rate_open_sentences.tsv"
    conda:
        "../envs/lexitone.yaml"
    threads: lambda w, input: 2 if input.sets else 1
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10 + SETTINGS.distilled_sentences // 3000),
    params:
        settings=step(
            "rate_open_sentences",
            language=PLAN.language.code,
            most=SETTINGS.distilled_sentences,
            model=READER,
            written=WRITTEN,
        ),
    script:
        "../scripts/rate_open_sentences.py"


rule sentence_model:
    """Each word's share in a text's subjectivity, learnt from the context model's scores for sentences."""
    input:
        sentences=LESSONS,
        estimates=f"{WORK}/estimates.tsv",
        wordnet=DATA.english_receipts("wordnet"),
        vectors=f"{WORK}/vectors/subjectivity.npz",
    output:
        table=f"{WORK}/sentence_values.tsv",
    log:
        f"{OUT}/logs/sentence_model.log",
    benchmark:
        f"{OUT}/benchmarks/sentence_model.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2500, per_gigabyte=1500),
        runtime=MINUTES(10),
    params:
        settings=step("sentence_model", language=PLAN.word_rules, grammar=PLAN.grammar),
    script:
        "../scripts/sentence_model.py"


rule review_set:
    """Reviews against plots: the development set for text subjectivity."""
    input:
        excerpt=EXCERPT,
        treebank=receipt("treebank"),
        pang_lee=receipt("pang_lee"),
    output:
        sentences=f"{WORK}/review_set.tsv",
    log:
        f"{OUT}/logs/review_set.log",
    benchmark:
        f"{OUT}/benchmarks/review_set.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("review_set", seed=SETTINGS.seed),
    script:
        "../scripts/review_set.py"


rule build_model:
    """Join subjectivity and polarity, with a record of what they were built from."""
    input:
        subjectivity=f"{WORK}/sentence_values.tsv",
        estimates=f"{WORK}/estimates.tsv",
        rated_words=f"{WORK}/rated/words.tsv",
        sentences=LESSONS,
        lists=PLAN.polarity.rated_by_people,
        vectors=f"{WORK}/vectors/polarity.npz",
        rated_expressions=f"{WORK}/rated/expressions.tsv",
        priors=PLAN.polarity.priors,
        charged=PLAN.paths.ratings([*DATA.at_hand(Role.CHARGED_WORDS), *PLAN.polarity.own_training]),
        counts=f"{OUT}/counts.tsv",
        capitals=f"{WORK}/capitals.tsv",
        articles=f"{OUT}/articles.tsv.gz",
        wordnet=DATA.english_receipts("wordnet"),
        corpus=f"{WORK}/corpus.json",
        fit=f"{WORK}/fit.json",
        receipts=PLAN.model_receipts,
    output:
        **MODEL,
    log:
        f"{OUT}/logs/build_model.log",
    benchmark:
        f"{OUT}/benchmarks/build_model.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000, per_gigabyte=500),
        runtime=MINUTES(10),
    params:
        settings=step(
            "build_model",
            language=PLAN.word_rules,
            grammar=PLAN.grammar,
            own_files=PLAN.own_model_files,
            settings=SETTINGS.model_dump(include={"method", "sample", "seed", "excerpt_words"}),
        ),
    script:
        "../scripts/build_model.py"


rule describe_model:
    """What was built, what is missing, and how good it is."""
    input:
        model=MODEL.values(),
        terms=PLAN.paths.ratings([*DATA.at_hand(Role.POLARITY_BENCHMARK), *PLAN.polarity.own_benchmarks]),
        sentences=DATA.receipts(DATA.at_hand(Role.SUBJECTIVITY_BENCHMARK)),
    output:
        summary=f"{OUT}/model-summary.txt",
    log:
        f"{OUT}/logs/describe_model.log",
    benchmark:
        f"{OUT}/benchmarks/describe_model.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("describe_model", titles=REPORT.titles, has_rated_list=len(PLAN.polarity.sources) > 1),
    script:
        "../scripts/describe_model.py"


rule evaluate_sentences:
    """Sentence subjectivity, beside TextBlob, MPQA and SentiWordNet."""
    input:
        model=MODEL.values(),
        benchmarks=DATA.receipts(DATA.at_hand(Role.SUBJECTIVITY_BENCHMARK)),
        lexicon=f"{OUT}/lexicon.tsv",
        parts=f"{WORK}/sentence_values.tsv",
        sentiwordnet=DATA.english_receipts("sentiwordnet"),
        mpqa=DATA.english_receipts("mpqa"),
    output:
        table=f"{OUT}/metrics/sentences.tsv",
    log:
        f"{OUT}/logs/evaluate_sentences.log",
    benchmark:
        f"{OUT}/benchmarks/evaluate_sentences.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000, per_gigabyte=500),
        runtime=MINUTES(10),
    params:
        settings=step("evaluate_sentences", language=PLAN.language.code, seed=SETTINGS.seed),
    script:
        "../scripts/evaluate_sentences.py"


rule export_lexicons:
    """The words in VADER's and MPQA's formats."""
    input:
        model=MODEL.values(),
        lexicon=f"{OUT}/lexicon.tsv",
    output:
        vader=f"{OUT}/exports/vader_lexicon.txt",
        mpqa=f"{OUT}/exports/subjectivity_clues.tff",
    log:
        f"{OUT}/logs/export_lexicons.log",
    benchmark:
        f"{OUT}/benchmarks/export_lexicons.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("export_lexicons"),
    script:
        "../scripts/export_lexicons.py"


rule score_file:
    """The configured file, scored with this run's model."""
    input:
        model=MODEL.values(),
        texts=SETTINGS.score_input or [],
        own_words=SETTINGS.own_words or [],
    output:
        scored=f"{OUT}/scored.csv",
    log:
        f"{OUT}/logs/score_file.log",
    benchmark:
        f"{OUT}/benchmarks/score_file.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=lambda wildcards, attempt: attempt * 120,
    params:
        settings=step("score_file", column=SETTINGS.score_column, stamp=stamp(SETTINGS.score_input, SETTINGS.own_words)),
    script:
        "../scripts/score_file.py"


rule list_synonyms:
    """The English nouns that `aspects` may group. The package ships a copy."""
    input:
        wordnet=receipt("wordnet"),
    output:
        pairs=f"{OUT}/synonyms.tsv",
    log:
        f"{OUT}/logs/list_synonyms.log",
    benchmark:
        f"{OUT}/benchmarks/list_synonyms.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(10),
    params:
        settings=step("list_synonyms"),
    script:
        "../scripts/list_synonyms.py"
