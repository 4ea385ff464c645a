# Two large encoders that learn from the labelled sentences: one for English, and one for many languages.

TEACHERS = PLAN.teachers
MODEL_LABELS = {name: f"{TEACHERS.work}/model-labelled/{name}.jsonl" for name in ("real", "written", "translations")}
TEACHER_TESTS = CONTEXT.labelled(TEACHERS.benchmarks)


rule gather_model_labels:
    """The project's own labels, joined to those of their texts that are at hand."""
    input:
        sets=CONTEXT.labelled(TEACHERS.sets),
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
        settings=step("gather_model_labels", stamp=lambda w: TEACHERS.labels_stamp()),
    script:
        "../scripts/gather_model_labels.py"


rule draw_teacher_examples:
    """The examples that one teacher passes over."""
    input:
        encoder=lambda w: TEACHERS.encoders[w.teacher],
        sets=[*CONTEXT.labelled([*TEACHERS.sets, *CONTEXT.own_files]), *MODEL_LABELS.values()],
        tests=TEACHER_TESTS,
    output:
        examples=f"{TEACHERS.work}/{{teacher}}/examples.jsonl",
    log:
        f"{OUT}/logs/draw_teacher_examples/{{teacher}}.log",
    benchmark:
        f"{OUT}/benchmarks/draw_teacher_examples/{{teacher}}.tsv"
    conda:
        "../envs/training.yaml"
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(15),
    params:
        settings=step(
            "draw_teacher_examples",
            shares=TEACHERS.shares,
            most=SETTINGS.teacher_examples,
            stamp=lambda w: TEACHERS.stamps[w.teacher],
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_teacher_examples.py"


rule train_teacher:
    """One stage of a teacher's training, from the checkpoint before it."""
    input:
        encoder=lambda w: TEACHERS.encoders[w.teacher],
        examples=f"{TEACHERS.work}/{{teacher}}/examples.jsonl",
        earlier=lambda w: TEACHERS.checkpoint(w.teacher, int(w.stage) - 1),
    output:
        checkpoint=f"{TEACHERS.work}/{{teacher}}/checkpoint-{{stage}}.safetensors",
    log:
        f"{OUT}/logs/train_teacher/{{teacher}}-{{stage}}.log",
    benchmark:
        f"{OUT}/benchmarks/train_teacher/{{teacher}}-{{stage}}.tsv"
    conda:
        "../envs/training.yaml"
    threads: TRAINING_THREADS
    resources:
        mem_mb=MEMORY(6000),
        runtime=MINUTES(120),
    params:
        settings=step(
            "train_teacher",
            stages=SETTINGS.context_checkpoints,
            stamp=lambda w: TEACHERS.stamps[w.teacher],
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/train_teacher.py"


rule evaluate_teacher:
    """One teacher on test rows."""
    input:
        encoder=lambda w: TEACHERS.encoders[w.teacher],
        checkpoint=lambda w: TEACHERS.checkpoint(w.teacher, SETTINGS.context_checkpoints),
        sets=TEACHER_TESTS,
    output:
        scores=f"{TEACHERS.work}/{{teacher}}/scores.tsv",
        table=f"{OUT}/metrics/teacher_{{teacher}}.tsv",
    log:
        f"{OUT}/logs/evaluate_teacher/{{teacher}}.log",
    benchmark:
        f"{OUT}/benchmarks/evaluate_teacher/{{teacher}}.tsv"
    conda:
        "../envs/training.yaml"
    threads: TRAINING_THREADS
    resources:
        mem_mb=MEMORY(5000),
        runtime=MINUTES(60),
    params:
        settings=step("evaluate_teacher", stamp=lambda w: TEACHERS.stamps[w.teacher], seed=SETTINGS.seed),
    script:
        "../scripts/evaluate_teacher.py"
