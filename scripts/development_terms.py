from lexitone.evaluation.splits import without
from lexitone.io.frames import read_frame, read_scores, write_scores
from lexitone.workflow.job import running

with running() as job:
    write_scores(
        without(read_scores(job.input.scl_nma), set(read_frame(job.input.semeval)["term"])), job.output.ratings
    )
