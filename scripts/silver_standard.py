from lexitone.analysis.phrases import load_parser
from lexitone.evaluation.silver import SilverStandard
from lexitone.io.frames import read_frame, write_predictions
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_emolex, read_mpqa, read_polart
from lexitone.resources.wordnet import WordNet
from lexitone.workflow.job import running

with running() as job:
    lexicons = (
        read_emolex(locate(job.input.emolex)),
        read_mpqa(locate(job.input.mpqa), last_line_wins=True),  # As the thesis's Table 2 shows.
        read_polart(locate(job.input.polart)),
    )
    silver = SilverStandard(*lexicons, WordNet(locate(job.input.wordnet)).lemma_of)
    terms = list(read_frame(job.input.terms)["term"])
    documents = load_parser(locate(job.input.parser)).pipe(terms, disable=["parser"])
    scores = [silver.phrase_score((token.text, token.pos_) for token in document) for document in documents]
    write_predictions({job.column: dict(zip(terms, scores, strict=True))}, job.output.scores)
