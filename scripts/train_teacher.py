from pathlib import Path

import torch

from lexitone.resources.cache import locate
from lexitone.training.loop import TEACHER_RATE, plan_steps, train_stage
from lexitone.training.network import Network
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.training.work_files import read_records
from lexitone.workflow.job import running

with running() as job:
    torch.manual_seed(job.seed)  # For the heads' first weights.
    folder, steps = locate(job.input.encoder), plan_steps(read_records(job.input.examples), job.seed)
    stage = int(job.wildcards.stage), job.stages, next(map(Path, job.input.earlier), None), Path(job.output.checkpoint)
    train_stage(Network(folder), TeacherPieces(folder), steps, *stage, TEACHER_RATE)
