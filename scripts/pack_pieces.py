from pathlib import Path

from lexitone.resources.cache import locate
from lexitone.training.packing import pack_pieces
from lexitone.workflow.job import running

with running() as job:
    pack_pieces(locate(job.input.encoder), Path(job.output[0]).parent, job.seed)
