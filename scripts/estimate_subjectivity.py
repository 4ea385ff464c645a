from lexitone.io.files import write_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.context_ratings import opinion_ratings
from lexitone.subjectivity.estimate import estimate, fit_strength, loadedness, opinion_weight
from lexitone.subjectivity.evidence import merge_evidence
from lexitone.subjectivity.lexicon import folded
from lexitone.subjectivity.rate_prior import RatePrior
from lexitone.text.language import Language
from lexitone.text.words import lower_words
from lexitone.workflow.job import running

with running() as job:
    counts, vectors = read_frame(job.input.counts), Vectors.load(job.input.vectors)
    language = Language(**job.language)
    counted = folded(counts["word"][counts["total"] >= job.min_total], language)
    evidence = merge_evidence(job.input.evidence, {*counted, *vectors.words})
    read = read_frame(job.input.sentences).dropna().query("quoted")
    sentences = ((lower_words(row.text, language), row.slice, row.subjectivity) for row in read.itertuples())
    evidence.add_readings(opinion_ratings(read_frame(job.input.words)).to_dict(), sentences)
    evidence.marks = read_frame(job.input.loaded).set_index("word").reindex(evidence.words).fillna(0).to_numpy(float).T
    prior = RatePrior(evidence.words, evidence.of("uses"), vectors, job.seed)
    strength, weight = (
        fit_strength(evidence, prior.rates),
        opinion_weight(evidence, prior, loaded := loadedness(evidence, prior)),
    )
    write_frame(estimate(evidence, prior, strength, weight).assign(loaded=loaded), job.output.estimates)
    evidence.save(job.output.evidence)
    write_json(job.output.fit, {"strength": strength, "weight_variance": round(weight.relative_variance, 6)})
