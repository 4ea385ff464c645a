from lexitone.evaluation.splits import split_ratings
from lexitone.io.frames import read_scores, write_scores
from lexitone.workflow.job import running

with running() as job:
    training, held_out = split_ratings(read_scores(job.input.vader), job.seed)
    write_scores(training, job.output.training)
    write_scores(held_out, job.output.held_out)
