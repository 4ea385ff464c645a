from lexitone.corpus.store import keyed_articles
from lexitone.io.frames import write_frame
from lexitone.scoring.loading import load_model
from lexitone.subjectivity.readings import draw_sentences
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    drawn = draw_sentences(keyed_articles(job.input.excerpt), Language(**job.language), job.method, job.most)
    scores = load_model().score_many(drawn["text"])
    write_frame(drawn.assign(subjectivity=[score.subjectivity for score in scores]), job.output.sentences)
