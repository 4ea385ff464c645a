import pandas as pd

from lexitone.evaluation.polarity_ablation import predict_variants
from lexitone.io.frames import read_frame, read_named_scores, read_scores, write_predictions
from lexitone.learning.vectors import Vectors
from lexitone.polarity.distillation import Distiller
from lexitone.polarity.entries import polarity_entries, with_comparatives
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import word_classes
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    classes, terms = word_classes(map(locate, job.input.wordnet)), list(read_frame(job.input.terms)["term"])
    priors = dict(zip(job.systems, map(read_scores, job.input.priors), strict=True))
    grammar = with_comparatives(job.grammar, priors["lexitone"], classes.adjectives, classes.nouns)
    language, listed = Language(**job.language), read_named_scores(job.input.lists)
    plain = {name: polarity_entries(each, classes.adjectives, grammar, language) for name, each in priors.items()}
    lessons, vectors = (
        pd.concat(map(read_frame, job.input.sentences)),
        Vectors.load(job.input.vectors),
    )
    distiller = Distiller(lessons, plain["lexitone"], vectors, grammar, language)
    built = {
        name: distiller.distilled(plain[name], {term for source in sources for term in listed.get(source, ())})
        for name, sources in job.systems.items()
    }
    scores = predict_variants(terms, built | {"lexitone: no distillation": plain["lexitone"]}, grammar, language)
    write_predictions(scores, job.output.scores)
