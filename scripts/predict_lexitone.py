from lexitone.frames import read_frame, read_named_scores, write_predictions
from lexitone.polarity.ablation import predict_variants
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import WordNet
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    adjectives = WordNet(locate(job.input.wordnet[0])).adjectives() if job.input.wordnet else set()
    terms, priors = list(read_frame(job.input.terms)["term"]), read_named_scores(job.input.priors)
    write_predictions(
        predict_variants(terms, priors, adjectives, job.grammar, Language(**job.language)), job.output.scores
    )
