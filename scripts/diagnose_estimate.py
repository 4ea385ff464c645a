from lexitone.evaluation.estimate_checks import Judge, ablation, judged_part, size_curve
from lexitone.io.files import read_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.learning.vectors import Vectors
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_mpqa, read_sentiwordnet
from lexitone.subjectivity.evidence import Evidence
from lexitone.subjectivity.rate_prior import RatePrior
from lexitone.workflow.job import running

with running() as job:
    vocabulary = read_frame(job.input.vocabulary)["word"]
    evidence, strength = (
        judged_part(Evidence.load(job.input.evidence), vocabulary),
        read_json(job.input.fit)["strength"],
    )
    prior = RatePrior(evidence.words, evidence.of("uses"), Vectors.load(job.input.vectors), job.seed)
    mpqa = read_mpqa(locate(job.input.mpqa[0])) if job.input.mpqa else None
    judge = Judge(vocabulary, evidence, mpqa, read_sentiwordnet(locate(job.input.sentiwordnet)))
    write_frame(ablation(evidence, prior, strength, judge), job.output.ablation)
    write_frame(size_curve(evidence, prior, strength, judge), job.output.curve)
