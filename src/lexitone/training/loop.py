"""Train the network, one stage at a time. Each stage starts from the checkpoint of the one before."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from lexitone.io.files import replacing
from lexitone.io.progress import job_progress
from lexitone.scoring.context.encoder import LOADED, SUBJECTIVITY, TARGET, TONE
from lexitone.scoring.context.pieces import Pieces
from lexitone.training.curriculum import Example
from lexitone.training.hardware import device, working_type
from lexitone.training.network import Network, Output
from lexitone.training.teacher_pieces import TeacherPieces

STEP_EXAMPLES, LENGTHS_IN_STEP = 48, 2
LEARNING_RATE, HEAD_RATE, WARM_UP_SHARE, WEIGHT_DECAY = 1.2e-4, 1e-3, 0.04, 0.01
SUBJECTIVITY_WEIGHT, PIECE_TONE_WEIGHT, LOADED_WEIGHT = 0.8, 0.4, 0.5
TEACHER_RATE = 5e-5
TARGET_TONE_WEIGHT, MARK_WEIGHT = 0.8, 0.08  # The second is for each piece.
LOADED_ODDS = 4.0  # One word in twenty is changed, and a score near 0.05 for all would be hard to read.
MOMENTS = ("step", "exp_avg", "exp_avg_sq")
NO_TONES = (0.0, 0.0, 0.0)
Batch = Sequence[Example]


def plan_steps(examples: Sequence[Example], seed: int) -> list[list[Batch]]:
    """A batch holds one length, so nothing is padded. A step has several, since length goes with the source."""
    chance, by_length, size = random.Random(seed), defaultdict(list), STEP_EXAMPLES // LENGTHS_IN_STEP
    for example in chance.sample(examples, len(examples)):
        by_length[len(example["ids"])].append(example)
    batches: list[Batch] = [rows[at : at + size] for rows in by_length.values() for at in range(0, len(rows), size)]
    chance.shuffle(batches)
    return [batches[at : at + LENGTHS_IN_STEP] for at in range(0, len(batches), LENGTHS_IN_STEP)]


def _tensor(values: object) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float32, device=device())


def _loss(output: Output, batch: Batch) -> torch.Tensor:
    """The sum over the batch. A missing label adds nothing."""
    tones = _tensor([each["tones"] or NO_TONES for each in batch])
    loss = functional.cross_entropy(output.whole[:, TONE], tones, reduction="sum")
    subjectivity = _tensor([each["subjectivity"] or 0 for each in batch])
    is_labelled = _tensor([each["subjectivity"] is not None for each in batch])
    errors = functional.binary_cross_entropy_with_logits(output.whole[:, SUBJECTIVITY], subjectivity, reduction="none")
    loss = loss + SUBJECTIVITY_WEIGHT * errors @ is_labelled

    pieces, length = output.pieces[:, 1:-1], len(batch[0]["ids"])
    if "target_tones" in batch[0]:
        return loss + _marks_loss(pieces, batch)
    by_piece = [each.get("piece_tones") or [each["tones"]] * length for each in batch]
    piece_tones = _tensor([[tones or NO_TONES for tones in row] for row in by_piece])
    # A whole text's tone says little about each of its words.
    trust = _tensor([2.0 if "piece_tones" in each else 0.4 for each in batch])
    loss = loss - PIECE_TONE_WEIGHT * (piece_tones * pieces[..., TONE].log_softmax(-1)).sum(-1).mean(-1) @ trust
    if rows := [row for row, each in enumerate(batch) if any(each.get("loaded", ()))]:
        logits, changed = pieces[rows][..., LOADED], _tensor([batch[row]["loaded"] for row in rows])
        which_word = -(logits.log_softmax(-1) * changed).sum(-1) / changed.sum(-1)
        each_word = functional.binary_cross_entropy_with_logits(
            logits, changed, pos_weight=_tensor(LOADED_ODDS), reduction="none"
        )
        loss = loss + LOADED_WEIGHT * (which_word + each_word.mean(-1)).sum()
    return loss


def _marks_loss(pieces: torch.Tensor, batch: Batch) -> torch.Tensor:
    """Each piece is judged on its own, so a sentence may have no target or loaded word, or several."""
    tones = _tensor([[tones or NO_TONES for tones in each["target_tones"]] for each in batch])
    errors = -(tones * pieces[..., TONE].log_softmax(-1)).sum((1, 2))
    loss = TARGET_TONE_WEIGHT * (errors / tones.sum((1, 2)).clamp(min=1)).sum()
    if rows := [row for row, each in enumerate(batch) if "is_target" in each]:
        for column, name in ((TARGET, "is_target"), (LOADED, "is_loaded")):
            truth = _tensor([batch[row][name] for row in rows])
            loss = loss + MARK_WEIGHT * functional.binary_cross_entropy_with_logits(
                pieces[rows][..., column], truth, reduction="sum"
            )
    return loss


def forward(network: Network, pieces: Pieces | TeacherPieces, rows: Sequence[Sequence[int]]) -> Output:
    vectors = torch.from_numpy(pieces.vectors(pieces.framed(rows))).to(device())
    with torch.autocast(device().type, working_type(), enabled=working_type() != torch.float32):
        return network(vectors)


def train_stage(
    network: Network,
    pieces: Pieces | TeacherPieces,
    steps: Sequence[Sequence[Batch]],
    stage: int,
    stages: int,
    earlier: Path | None,
    target: Path,
    learning_rate: float = LEARNING_RATE,
) -> None:
    """`stage` counts from 1."""
    network.to(device())
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    groups = [
        {"params": [weight for name, weight in trained.items() if name.startswith("layers") == in_layers], "peak": rate}
        for in_layers, rate in ((True, learning_rate), (False, HEAD_RATE))
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY, betas=(0.9, 0.98), fused=True)
    if earlier:
        stored = load_weights(network, earlier)
        for name, weight in trained.items():
            if f"step/{name}" in stored:
                optimiser.state[weight] = {key: stored[f"{key}/{name}"].to(device()) for key in MOMENTS}
    numbers = range(len(steps) * (stage - 1) // stages, len(steps) * stage // stages)
    progress = job_progress(f"training, stage {stage} of {stages}", "steps", len(numbers))
    for number in numbers:
        done = (number + 1) / len(steps)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP_SHARE, 1.01 - done)
        for batch in steps[number]:
            output = forward(network, pieces, [each["ids"] for each in batch])
            (_loss(output, batch) / STEP_EXAMPLES).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        progress.update()
    moments = {
        f"{key}/{name}": value for name, weight in trained.items() for key, value in optimiser.state[weight].items()
    }
    with replacing(target) as scratch:
        save_file({name: value.detach().cpu() for name, value in (trained | moments).items()}, scratch)


def load_weights(network: Network, checkpoint: Path) -> dict[str, torch.Tensor]:
    """Returns all that the checkpoint holds, the optimiser's state too."""
    stored = load_file(checkpoint)
    network.load_state_dict({name: value for name, value in stored.items() if "/" not in name}, strict=False)
    return stored
