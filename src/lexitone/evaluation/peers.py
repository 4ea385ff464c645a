"""The scores of the large models that the context model is compared with."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexitone.analysis.word_list_tools import Predictions
from lexitone.io.processes import batched

BATCH_TEXTS, MAX_PIECES = 32, 256


def transformer_predictions(folder: Path, texts: Sequence[str]) -> Predictions:
    """A classifier whose classes run from the most negative to the most positive. Its polarity is their mean."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from lexitone.training.hardware import device, working_type

    tokeniser = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(
        folder, dtype=working_type(), attn_implementation="eager"
    )
    model.to(device()).eval()
    chances = np.zeros((len(texts), model.config.num_labels))
    with torch.inference_mode():
        for rows in batched(sorted(range(len(texts)), key=lambda row: len(texts[row])), BATCH_TEXTS):
            batch = tokeniser(
                [texts[row] for row in rows], padding=True, truncation=True, max_length=MAX_PIECES, return_tensors="pt"
            )
            chances[rows] = model(**batch.to(device())).logits.double().softmax(-1).cpu().numpy()
    values = np.linspace(-1, 1, chances.shape[1])
    by_tone = np.stack([chances[:, np.sign(values) == tone].sum(axis=1) for tone in (-1, 0, 1)], axis=1)
    return Predictions(chances @ values, by_tone.argmax(axis=1) - 1)
