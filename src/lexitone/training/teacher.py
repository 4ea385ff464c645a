"""Tone labels from a larger, openly licensed model. They are model-labelled, and never replace people's labels."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from lexitone.io.files import sha256
from lexitone.io.progress import job_progress

PROMPT = "{text}\nSentiment: positive, negative or neutral?"
ANSWERS = ("negative", "neutral", "positive")
BATCH_TEXTS = 96
MAX_PIECES = 96
Labeller = Callable[[Sequence[str]], np.ndarray]


def load_teacher(folder: Path) -> Labeller:
    """A function from texts to the log-probabilities of the three answers, for a model of the Flan-T5 family."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    from lexitone.training.hardware import device, working_type

    tokeniser = AutoTokenizer.from_pretrained(folder, truncation_side="left")
    model = (
        AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=working_type(), attn_implementation="eager")
        .to(device())
        .eval()
    )
    for module in model.modules():
        if hasattr(module, "act"):  # The same function, in one pass over memory instead of seven.
            module.act = torch.nn.GELU("tanh")
    answers = [tokeniser(answer).input_ids[0] for answer in ANSWERS]

    @torch.inference_mode()
    def label(texts: Sequence[str]) -> np.ndarray:
        prompts = [PROMPT.format(text=text) for text in texts]
        batch = tokeniser(prompts, padding=True, truncation=True, max_length=MAX_PIECES, return_tensors="pt")
        start = torch.zeros(len(texts), 1, dtype=torch.long, device=device())
        logits = model(**batch.to(device()), decoder_input_ids=start, use_cache=False).logits[:, 0, answers]
        return np.asarray(logits.float().log_softmax(-1).cpu())

    return label


def journal_name(teacher: Path) -> str:
    """Labels are kept for as long as the teacher and the question stay the same."""
    digest = hashlib.sha256(f"{PROMPT} {sha256(teacher / 'model.safetensors')}".encode()).hexdigest()
    return f"teacher-{digest[:12]}.jsonl"


def label_texts(texts: Iterable[str], label: Labeller, journal: Path) -> dict[str, list[float]]:
    """Label each text once. Finished batches go to `journal`, so a killed job goes on where it stopped."""
    wanted = dict.fromkeys(texts)
    lines = journal.read_text("utf-8").split("\n")[:-1] if journal.exists() else []  # The last may be cut short.
    done = dict(map(json.loads, lines))
    journal.parent.mkdir(parents=True, exist_ok=True)
    remaining = sorted((text for text in wanted if text not in done), key=lambda text: (len(text), text))
    progress = job_progress("asking the teacher", "texts", len(remaining))
    with journal.open("a", encoding="utf-8") as file:
        file.truncate(sum(len(line) + 1 for line in lines))
        for start in range(0, len(remaining), BATCH_TEXTS):
            batch = remaining[start : start + BATCH_TEXTS]
            labels = dict(zip(batch, label(batch).astype(float).round(3).tolist(), strict=True))
            file.writelines(json.dumps(entry) + "\n" for entry in labels.items())
            file.flush()
            done |= labels
            progress.update(len(batch))
    return {text: done[text] for text in wanted}
