from lexitone.io.files import write_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.estimate import estimate, fit_strength
from lexitone.subjectivity.evidence import merge_evidence
from lexitone.subjectivity.lexicon import folded
from lexitone.subjectivity.prior import RatePrior
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    counts, vectors = read_frame(job.input.counts), Vectors.load(job.input.vectors)
    counted = folded(counts["word"][counts["total"] >= job.min_total], Language(**job.language))
    evidence = merge_evidence(job.input.evidence, {*counted, *vectors.words})
    prior = RatePrior(evidence.words, evidence.of("uses"), vectors, job.seed)
    strength = fit_strength(evidence, prior)
    write_frame(estimate(evidence, prior, strength), job.output.estimates)
    evidence.save(job.output.evidence)
    write_json(job.output.fit, {"strength": strength})
