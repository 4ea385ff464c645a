from pathlib import Path

from lexitone.evaluation.sentence_benchmarks import test_rows
from lexitone.evaluation.targets import scorer_table
from lexitone.io.frames import write_frame
from lexitone.scoring.loading import load_model
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    sets, model = test_rows(read_sets(job.input.sets)), load_model(Path(job.input.model[0]).parent)
    write_frame(scorer_table(sets, "context model", model, job.seed), job.output.table)
