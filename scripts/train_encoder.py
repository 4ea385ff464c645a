from pathlib import Path

import torch

from lexitone.resources.cache import locate
from lexitone.scoring.context.pieces import Pieces
from lexitone.training.loop import plan_steps, train_stage
from lexitone.training.network import Network
from lexitone.training.work_files import read_records
from lexitone.workflow.job import running

with running() as job:
    torch.manual_seed(job.seed)  # For the heads' first weights.
    network, pieces = Network(locate(job.input.encoder)), Pieces(Path(job.input.packed[0]).parent)
    steps, earlier = plan_steps(read_records(job.input.examples), job.seed), next(map(Path, job.input.earlier), None)
    train_stage(network, pieces, steps, int(job.wildcards.stage), job.stages, earlier, Path(job.output.checkpoint))
