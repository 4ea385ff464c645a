from lexitone.evaluation.estimate import interval_coverage
from lexitone.io.files import read_json
from lexitone.io.frames import write_frame
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.evidence import Evidence
from lexitone.subjectivity.prior import RatePrior
from lexitone.workflow.job import running

with running() as job:
    evidence = Evidence.load(job.input.evidence)
    prior = RatePrior(evidence.words, evidence.of("uses"), Vectors.load(job.input.vectors), job.seed)
    write_frame(interval_coverage(evidence, prior, read_json(job.input.fit)["strength"], job.seed), job.output.coverage)
