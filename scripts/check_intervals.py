from lexitone.evaluation.estimate_checks import interval_coverage
from lexitone.io.frames import write_frame
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.evidence import Evidence
from lexitone.workflow.job import running

with running() as job:
    evidence, vectors = Evidence.load(job.input.evidence), Vectors.load(job.input.vectors)
    write_frame(interval_coverage(evidence, vectors, job.seed), job.output.coverage)
