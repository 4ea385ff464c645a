from lexitone.evaluation.sentence_benchmarks import benchmark_table
from lexitone.io.frames import write_frame
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    systems = dict(zip(job.systems, job.input.scores, strict=True))
    write_frame(benchmark_table(read_sets(job.input.sets), systems, job.seed), job.output.table)
