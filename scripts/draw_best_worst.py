import random
from pathlib import Path

from lexitone.io.frames import read_frame
from lexitone.studies.best_worst import draw_best_worst, read_items
from lexitone.studies.handouts import publish
from lexitone.workflow.job import running

with running() as job:
    if isinstance(job.items, str):
        items = read_items(job.input.source[0])
    else:
        phrases = list(read_frame(job.input.source[0])["term"])
        items = random.Random(job.seed).sample(phrases, min(job.items, len(phrases)))
    publish(lambda: draw_best_worst(items, job.appearances, job.seed), job.raters, Path(job.output.record), job.edition)
