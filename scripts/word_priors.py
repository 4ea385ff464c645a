from lexitone.evaluation.splits import without
from lexitone.io.frames import read_scores, write_scores
from lexitone.learning.vectors import Vectors
from lexitone.polarity.word_priors import Source, word_priors
from lexitone.workflow.job import running

with running() as job:
    unseen = {term for path in job.input.unseen for term in read_scores(path)}
    weighed = sorted(zip(job.input.sources, job.variant["weighing"], strict=True))
    sources = [Source(without(read_scores(path), unseen), **weighing) for path, weighing in weighed]
    vectors = Vectors.load(job.input.vectors)
    priors = word_priors(sources, vectors, job.inflections, job.seed, job.variant["uses_regression"])
    write_scores(priors, job.output.priors)
