import pandas as pd

from lexitone.evaluation.polarity import benchmark_table, fair_systems
from lexitone.io.frames import read_named_scores, read_predictions, write_frame
from lexitone.workflow.job import running

with running() as job:
    predictions = read_predictions(job.input.predictions)
    benchmarks = read_named_scores(job.input.benchmarks).items()
    tables = [
        benchmark_table(name, gold, fair_systems(name, predictions, job.left_out), job.seed)
        for name, gold in benchmarks
    ]
    write_frame(pd.concat(tables), job.output.table)
