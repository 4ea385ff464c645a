from pathlib import Path

from lexitone.io.frames import read_scores
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_mpqa, read_sentiwordnet
from lexitone.resources.wordnet import WordNet
from lexitone.studies.handouts import publish
from lexitone.studies.questionnaire import draw_questionnaire
from lexitone.workflow.job import running

with running() as job:
    lexicons = read_mpqa(locate(job.input.mpqa)), read_sentiwordnet(locate(job.input.sentiwordnet))
    scores, wordnet = read_scores(job.input.lexicon, "word", "quote_score"), WordNet(locate(job.input.wordnet))
    publish(
        lambda: draw_questionnaire(scores, *lexicons, wordnet.definitions, job.sizes, job.seed),
        job.raters,
        Path(job.output.record),
        job.edition,
    )
