from lexitone.evaluation.ersoy import EXAMPLE_PHRASES
from lexitone.evaluation.polarity import ranking
from lexitone.io.frames import read_frame, read_predictions, write_frame
from lexitone.workflow.job import running

with running() as job:
    predictions = read_predictions(job.input.predictions)
    write_frame(ranking(read_frame(job.input.sample)["term"], predictions), job.output.phrases)
    write_frame(ranking(EXAMPLE_PHRASES if job.examples else (), predictions), job.output.examples)
