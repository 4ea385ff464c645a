import random
from pathlib import Path

from lexitone.frames import read_frame
from lexitone.studies.best_worst import draw_best_worst
from lexitone.studies.handouts import publish
from lexitone.tables import read_lines
from lexitone.workflow.job import running

with running() as job:
    if isinstance(job.items, str):
        items = [" ".join(line.split()) for line in read_lines(job.input.source[0])]
    else:
        phrases = list(read_frame(job.input.source[0])["term"])
        items = random.Random(job.seed).sample(phrases, min(job.items, len(phrases)))
    publish(lambda: draw_best_worst(items, job.appearances, job.seed), job.raters, Path(job.output.record))
