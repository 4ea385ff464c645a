# The context model: what it learns from, its training in stages, its export and its benchmarks.

CONTEXT = PLAN.context
PASSAGES, TEACHER_LABELS = f"{CONTEXT.work}/passages.jsonl", f"{CONTEXT.work}/model-labelled.json"
PACKED = [f"{CONTEXT.work}/packed/{name}" for name in ("vectors.npz", "pieces.model.gz")]
TEST_SETS = CONTEXT.labelled(CONTEXT.benchmarks + CONTEXT.term_benchmarks)
ABLATED = ["with_quotations", "without_quotations"]
TRAINING_THREADS = 4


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
        rated=PLAN.paths.ratings(DATA.at_hand(Role.CHARGED_WORDS)[:1]),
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
        settings=step("draw_passages", language=PLAN.text_rules, count=SETTINGS.context_passages),
    script:
        "../scripts/draw_passages.py"


rule ask_teacher:
    """Model-labelled tones for the texts that have none."""
    input:
        teacher=CONTEXT.teacher,
        passages=PASSAGES,
        sets=CONTEXT.training,
    output:
        labels=TEACHER_LABELS,
    log:
        f"{OUT}/logs/ask_teacher.log",
    benchmark:
        f"{OUT}/benchmarks/ask_teacher.tsv"
    conda:
        "../envs/training.yaml"
    threads: TRAINING_THREADS
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(300),
    params:
        settings=step("ask_teacher", stamp=CONTEXT.stamps["teacher"]),
    script:
        "../scripts/ask_teacher.py"


rule pack_pieces:
    """The encoder's word pieces and their vectors, shrunk."""
    input:
        encoder=CONTEXT.encoder,
    output:
        PACKED,
    log:
        f"{OUT}/logs/pack_pieces.log",
    benchmark:
        f"{OUT}/benchmarks/pack_pieces.tsv"
    conda:
        "../envs/training.yaml"
    resources:
        mem_mb=MEMORY(3000),
        runtime=MINUTES(10),
    params:
        settings=step("pack_pieces", stamp=CONTEXT.stamps["encoder"], seed=SETTINGS.seed),
    script:
        "../scripts/pack_pieces.py"


rule find_translations:
    """Words of other languages that the encoder takes for ours."""
    input:
        encoder=CONTEXT.encoder,
        packed=PACKED,
        words=MODEL.values(),
    output:
        translations=f"{CONTEXT.work}/translations.json",
    log:
        f"{OUT}/logs/find_translations.log",
    benchmark:
        f"{OUT}/benchmarks/find_translations.tsv"
    conda:
        "../envs/training.yaml"
    resources:
        mem_mb=MEMORY(3000),
        runtime=MINUTES(30),
    params:
        settings=step("find_translations", stamp=CONTEXT.stamps["encoder"]),
    script:
        "../scripts/find_translations.py"


rule draw_examples:
    """The examples that one training passes over."""
    input:
        sets=CONTEXT.training,
        passages=PASSAGES,
        labels=TEACHER_LABELS,
        packed=PACKED,
        words=MODEL.values(),
        translations=f"{CONTEXT.work}/translations.json",
    output:
        examples=f"{CONTEXT.work}/{{run}}/examples.jsonl",
    log:
        f"{OUT}/logs/draw_examples/{{run}}.log",
    benchmark:
        f"{OUT}/benchmarks/draw_examples/{{run}}.tsv"
    wildcard_constraints:
        run="|".join(CONTEXT.runs),
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(2000),
        runtime=MINUTES(10),
    params:
        settings=step(
            "draw_examples",
            shares=CONTEXT.shares,
            size=lambda w: CONTEXT.runs[w.run].examples,
            left_out=lambda w: CONTEXT.runs[w.run].left_out,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_examples.py"


rule train_encoder:
    """One stage of training, from the checkpoint before it."""
    input:
        encoder=CONTEXT.encoder,
        packed=PACKED,
        examples=f"{CONTEXT.work}/{{run}}/examples.jsonl",
        earlier=lambda w: CONTEXT.checkpoint(w.run, int(w.stage) - 1),
    output:
        checkpoint=f"{CONTEXT.work}/{{run}}/checkpoint-{{stage}}.safetensors",
    log:
        f"{OUT}/logs/train_encoder/{{run}}-{{stage}}.log",
    benchmark:
        f"{OUT}/benchmarks/train_encoder/{{run}}-{{stage}}.tsv"
    conda:
        "../envs/training.yaml"
    threads: TRAINING_THREADS
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(120),
    params:
        settings=step(
            "train_encoder",
            stamp=CONTEXT.stamps["encoder"],
            stages=lambda w: CONTEXT.runs[w.run].stages,
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/train_encoder.py"


for RUN_NAME in CONTEXT.runs:

    rule:
        name:
            f"export_{RUN_NAME}_model"
        input:
            encoder=CONTEXT.encoder,
            packed=PACKED,
            words=MODEL.values(),
            checkpoint=CONTEXT.checkpoint(RUN_NAME),
            examples=f"{CONTEXT.work}/{RUN_NAME}/examples.jsonl",
            sets=CONTEXT.training,
            receipts=CONTEXT.receipts,
        output:
            CONTEXT.files(RUN_NAME),
        log:
            f"{OUT}/logs/export_encoder/{RUN_NAME}.log",
        benchmark:
            f"{OUT}/benchmarks/export_encoder/{RUN_NAME}.tsv"
        conda:
            "../envs/training.yaml"
        resources:
            mem_mb=MEMORY(3000),
            runtime=MINUTES(10),
        params:
            settings=step(
                "export_encoder", stamp=CONTEXT.stamps["encoder"], own_files=CONTEXT.own_names, seed=SETTINGS.seed
            ),
        script:
            "../scripts/export_encoder.py"


rule predict_sentences:
    """One of our models' scores for the test sets."""
    input:
        model=lambda w: MODEL.values() if w.run == "words" else CONTEXT.files(w.run),
        sets=TEST_SETS,
    output:
        scores=f"{CONTEXT.work}/scores/ours-{{run}}.tsv",
    log:
        f"{OUT}/logs/predict_sentences/{{run}}.log",
    benchmark:
        f"{OUT}/benchmarks/predict_sentences/{{run}}.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(30),
    params:
        settings=step("predict_sentences"),
    script:
        "../scripts/predict_sentences.py"


rule predict_sentence_peers:
    """Another tool's scores for the test sets."""
    input:
        model=lambda w: DATA.receipts([w.peer]),
        sets=TEST_SETS,
    output:
        scores=f"{CONTEXT.work}/scores/peer-{{peer}}.tsv",
    log:
        f"{OUT}/logs/predict_sentence_peers/{{peer}}.log",
    benchmark:
        f"{OUT}/benchmarks/predict_sentence_peers/{{peer}}.tsv"
    conda:
        "../envs/training.yaml"
    resources:
        mem_mb=MEMORY(3000),
        runtime=MINUTES(120),
    params:
        settings=step("predict_sentence_peers"),
    script:
        "../scripts/predict_sentence_peers.py"


rule evaluate_context:
    """The context model on test rows, beside the word model and its peers."""
    input:
        sets=TEST_SETS,
        scores=expand(
            f"{CONTEXT.work}/scores/{{name}}.tsv",
            name=["ours-full", "ours-words", *(f"peer-{peer}" for peer in CONTEXT.peers)],
        ),
    output:
        table=f"{OUT}/metrics/context.tsv",
    log:
        f"{OUT}/logs/evaluate_context.log",
    benchmark:
        f"{OUT}/benchmarks/evaluate_context.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(30),
    params:
        settings=step("evaluate_context", systems=["context model", "word model", *CONTEXT.peers], seed=SETTINGS.seed),
    script:
        "../scripts/evaluate_context.py"


rule ablate_quotations:
    """What the corpus's quotations add: two short trainings that differ only in them."""
    input:
        sets=TEST_SETS,
        scores=expand(f"{CONTEXT.work}/scores/ours-{{run}}.tsv", run=ABLATED),
    output:
        table=f"{OUT}/metrics/context_ablation.tsv",
    log:
        f"{OUT}/logs/ablate_quotations.log",
    benchmark:
        f"{OUT}/benchmarks/ablate_quotations.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(1000),
        runtime=MINUTES(30),
    params:
        settings=step("evaluate_context", systems=[name.replace("_", " ") for name in ABLATED], seed=SETTINGS.seed),
    script:
        "../scripts/evaluate_context.py"
