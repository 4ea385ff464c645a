from lexitone.corpus.embedding import train_fasttext
from lexitone.corpus.store import read_articles
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    train_fasttext(read_articles(job.input.excerpt), Language(**job.language), job.words, job.output.model)
