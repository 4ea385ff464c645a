from lexitone.corpus.store import keyed_articles
from lexitone.io.frames import read_frame, write_frame
from lexitone.scoring.loading import open_context_model
from lexitone.subjectivity.context_ratings import draw_sentences, read_sentences, words_to_mark
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    language, articles = Language(**job.language), keyed_articles(job.input.excerpt)
    wanted = words_to_mark(read_frame(job.input.counts), language)
    drawn = draw_sentences(articles, language, job.method, job.most, wanted, job.most_marked)
    rated, loaded = read_sentences(open_context_model(), drawn, language)
    write_frame(rated, job.output.sentences)
    write_frame(loaded, job.output.loaded)
