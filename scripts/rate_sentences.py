from lexitone.corpus.store import keyed_articles
from lexitone.io.frames import write_frame
from lexitone.scoring.loading import open_context_model
from lexitone.subjectivity.context_ratings import draw_sentences, read_sentences
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    drawn = draw_sentences(keyed_articles(job.input.excerpt), Language(**job.language), job.method, job.most)
    subjectivities, loaded = read_sentences(open_context_model(), list(drawn["text"]))
    write_frame(drawn.assign(subjectivity=subjectivities), job.output.sentences)
    write_frame(loaded, job.output.loaded)
