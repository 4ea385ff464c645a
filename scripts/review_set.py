from lexitone.corpus.store import read_articles
from lexitone.evaluation.reviews import review_set
from lexitone.io.frames import write_frame
from lexitone.resources.cache import locate
from lexitone.resources.labelled_sets import read_pang_lee, read_treebank_sentences
from lexitone.workflow.job import running

with running() as job:
    reviews = (row.text for row in read_treebank_sentences(locate(job.input.treebank)) if row.split == "train")
    paragraphs = (each.text for article in read_articles(job.input.excerpt) for each in article.paragraphs)
    tests = [row.text for row in read_pang_lee(locate(job.input.pang_lee))]
    write_frame(review_set(reviews, paragraphs, tests, job.seed), job.output.sentences)
