from lexitone.frames import read_frame, read_named_scores, write_scores
from lexitone.polarity.prior import word_priors
from lexitone.polarity.splits import without
from lexitone.vectors import Vectors
from lexitone.workflow.job import running

with running() as job:
    unseen = {term for path in job.input.unseen for term in read_frame(path)["term"]}
    sources = {name: without(ratings, unseen) for name, ratings in read_named_scores(job.input.sources).items()}
    use_regression = job.wildcards.variant != "no_vector_regression"
    priors = word_priors(sources, Vectors.load(job.input.vectors), job.inflections, job.seed, use_regression)
    write_scores(priors, job.output.priors)
