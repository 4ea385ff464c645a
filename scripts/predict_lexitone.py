from lexitone.evaluation.polarity_ablation import predict_variants
from lexitone.io.frames import read_frame, read_scores, write_predictions
from lexitone.polarity.entries import with_comparatives
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import word_classes
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    classes, terms = word_classes(map(locate, job.input.wordnet)), list(read_frame(job.input.terms)["term"])
    priors = dict(zip(job.systems, map(read_scores, job.input.priors), strict=True))
    grammar = with_comparatives(job.grammar, priors["lexitone"], classes.adjectives, classes.nouns)
    scores = predict_variants(terms, priors, classes.adjectives, grammar, Language(**job.language))
    write_predictions(scores, job.output.scores)
