from pathlib import Path

from lexitone.io.frames import read_frame
from lexitone.studies.handouts import publish
from lexitone.studies.ranking_check import draw_ranking_check
from lexitone.workflow.job import running

with running() as job:
    ranked = list(read_frame(job.input.ranking).dropna(subset="polarity")["phrase"])
    publish(
        lambda: draw_ranking_check(ranked, job.window, job.overlap, job.seed),
        job.raters,
        Path(job.output.record),
        job.edition,
    )
