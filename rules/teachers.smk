# Two large encoders that learn from the labelled sentences, and label many more: one for English, one for the rest.

TRAINING_THREADS = 4


rule draw_teacher_examples:
    """The examples that one teacher passes over."""
    input:
        encoder=lambda w: CONTEXT.pretrained[f"teacher_{w.teacher}"],
        sets=[*CONTEXT.training, *MODEL_LABELS.values()],
        tests=ALL_TESTS,
    output:
        examples=f"{TEACHERS.work}/{{teacher}}/examples.npz",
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
            shares=CONTEXT.weighing("passes", (0, 0)),
            most=SETTINGS.teacher_examples,
            stamp=lambda w: CONTEXT.stamps[f"teacher_{w.teacher}"],
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/draw_teacher_examples.py"


rule train_teacher:
    """One stage of a teacher's training, from the checkpoint before it."""
    input:
        encoder=lambda w: CONTEXT.pretrained[f"teacher_{w.teacher}"],
        examples=f"{TEACHERS.work}/{{teacher}}/examples.npz",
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
            stages=TEACHERS.stages,
            stamp=lambda w: CONTEXT.stamps[f"teacher_{w.teacher}"],
            seed=SETTINGS.seed,
        ),
    script:
        "../scripts/train_teacher.py"


rule export_teacher:
    """A trained teacher in 8-bit integers, in which it labels half as fast again."""
    input:
        encoder=lambda w: CONTEXT.pretrained[f"teacher_{w.teacher}"],
        checkpoint=lambda w: TEACHERS.checkpoint(w.teacher, TEACHERS.stages),
        examples=f"{TEACHERS.work}/{{teacher}}/examples.npz",
    output:
        network=f"{TEACHERS.work}/{{teacher}}/network.onnx",
    log:
        f"{OUT}/logs/export_teacher/{{teacher}}.log",
    benchmark:
        f"{OUT}/benchmarks/export_teacher/{{teacher}}.tsv"
    conda:
        "../envs/training.yaml"
    resources:
        mem_mb=MEMORY(5000),
        runtime=MINUTES(15),
    params:
        settings=step("export_teacher", stamp=lambda w: CONTEXT.stamps[f"teacher_{w.teacher}"]),
    script:
        "../scripts/export_teacher.py"


rule draw_open_sentences:
    """The sentences that each teacher labels."""
    input:
        sets=CONTEXT.labelled(CONTEXT.sets),
        passages=PASSAGES,
        tests=ALL_TESTS,
    output:
        **TEACHERS.sentences,
    log:
        f"{OUT}/logs/draw_open_sentences.log",
    benchmark:
        f"{OUT}/benchmarks/draw_open_sentences.tsv"
    conda:
        "../envs/lexitone.yaml"
    resources:
        mem_mb=MEMORY(3000),
        runtime=MINUTES(15),
    params:
        settings=step(
            "draw_open_sentences",
            shares=CONTEXT.weighing("taught"),
            most=SETTINGS.teacher_sentences,
            language=PLAN.language.code,
            stamp=lambda w: TEACHERS.stamp("real"),
        ),
    script:
        "../scripts/draw_open_sentences.py"


rule ask_teacher:
    """One teacher's labels for a part of its sentences, and for their words."""
    input:
        encoder=lambda w: CONTEXT.pretrained[f"teacher_{w.teacher}"],
        network=f"{TEACHERS.work}/{{teacher}}/network.onnx",
        sentences=lambda w: TEACHERS.sentences[w.teacher],
    output:
        labels=f"{TEACHERS.work}/{{teacher}}/labels-{{stage}}.npz",
    log:
        f"{OUT}/logs/ask_teacher/{{teacher}}-{{stage}}.log",
    benchmark:
        f"{OUT}/benchmarks/ask_teacher/{{teacher}}-{{stage}}.tsv"
    conda:
        "../envs/training.yaml"
    threads: TRAINING_THREADS
    resources:
        mem_mb=MEMORY(4000),
        runtime=MINUTES(60),
    params:
        settings=step("ask_teacher", stages=TEACHERS.stages, stamp=lambda w: CONTEXT.stamps[f"teacher_{w.teacher}"]),
    script:
        "../scripts/ask_teacher.py"


rule evaluate_teacher:
    """One teacher on test rows."""
    input:
        encoder=lambda w: CONTEXT.pretrained[f"teacher_{w.teacher}"],
        network=f"{TEACHERS.work}/{{teacher}}/network.onnx",
        sets=ALL_TESTS,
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
        settings=step("evaluate_teacher", stamp=lambda w: CONTEXT.stamps[f"teacher_{w.teacher}"], seed=SETTINGS.seed),
    script:
        "../scripts/evaluate_teacher.py"
