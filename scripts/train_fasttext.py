from lexitone.corpus.store import read_articles
from lexitone.learning.embedding import train_fasttext
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    paragraphs = (each.text for article in read_articles(job.input.excerpt) for each in article.paragraphs)
    train_fasttext(paragraphs, Language(**job.language), job.words, job.is_quick, job.output.model)
