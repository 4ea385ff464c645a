"""Teach the parts head, on the finished network, what leaving out each word would do to the logits."""

import random
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch.nn import functional

from lexitone.io.processes import batched
from lexitone.scoring.context.encoder import SUBJECTIVITY
from lexitone.scoring.context.pieces import WORD_START, Pieces
from lexitone.training.hardware import device
from lexitone.training.loop import forward
from lexitone.training.network import Network, PartsHead

TEXT_PIECES, TEXTS_AT_ONCE = range(2, 29), 8
PASSES, STEP_WORDS, LEARNING_RATE, WEIGHT_DECAY, DROPOUT, CHECKED_SHARE = 12, 256, 2e-3, 0.1, 0.1, 0.05


def _words(ids: Sequence[int], pieces: Pieces) -> list[range]:
    """A word of a script without spaces is one piece."""
    names = [pieces.processor.id_to_piece(each) for each in ids]
    continues = [name[0] != WORD_START and (name.islower() or name.isdigit()) for name in names]
    return [range(*each) for each in pairwise([0, *(at for at in range(1, len(ids)) if not continues[at]), len(ids)])]


def _leans(logits: torch.Tensor) -> torch.Tensor:
    return torch.stack([logits[:, 2] - logits[:, 0], logits[:, SUBJECTIVITY]], dim=-1)


@torch.no_grad()
def _measured(
    network: Network, head: PartsHead, pieces: Pieces, texts: Sequence[Sequence[int]]
) -> tuple[torch.Tensor, torch.Tensor]:
    """What the head reads of each piece, and that piece's share of what its word does."""
    read, effects = [], []
    for batch in batched(texts, TEXTS_AT_ONCE):
        words = [(row, word) for row, ids in enumerate(batch) for word in _words(ids, pieces)]
        without = [[each for at, each in enumerate(batch[row]) if at not in word] for row, word in words]
        order = sorted(range(len(words)), key=lambda at: len(without[at]))
        output, rest = forward(network, pieces, batch), forward(network, pieces, [without[at] for at in order])
        lost = _leans(output.whole)[[row for row, _ in words]] - _leans(rest.whole)[torch.tensor(order).argsort()]
        sizes = torch.tensor([len(word) for _, word in words], device=device())
        effects.append((lost / sizes[:, None]).repeat_interleave(sizes, dim=0))
        read += [each[1:-1] for each in head.read(output).split([len(ids) + 2 for ids in batch])]
    return torch.cat(read), torch.cat(effects)


def learn_parts(
    network: Network, pieces: Pieces, rows: Sequence[Sequence[int]], count: int, seed: int
) -> tuple[PartsHead, float]:
    """The head, and how its parts in the polarity correlate with the measured ones, on texts that it never saw."""
    torch.manual_seed(seed)
    distinct = sorted({tuple(ids) for ids in rows if len(ids) in TEXT_PIECES})
    head = PartsHead(network.to(device())).to(device())
    read, effects = _measured(network, head, pieces, random.Random(seed).sample(distinct, min(count, len(distinct))))
    checked = round(CHECKED_SHARE * len(read))
    optimiser = torch.optim.AdamW(head.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    steps = [step for _ in range(PASSES) for step in (checked + torch.randperm(len(read) - checked)).split(STEP_WORDS)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(steps))
    for step in steps:
        functional.huber_loss(head(functional.dropout(read[step], DROPOUT)), effects[step]).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    correlation = torch.stack([head(read[:checked])[:, 0], effects[:checked, 0]]).corrcoef()[0, 1].item()
    network.cpu()
    return head.cpu(), correlation
