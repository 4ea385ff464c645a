from lexitone.corpus.excerpt import draw_excerpt
from lexitone.corpus.store import read_articles, write_articles
from lexitone.workflow.job import running

with running() as job:
    articles = (article for path in job.input.articles for article in read_articles(path))
    write_articles(draw_excerpt(articles, job.words, job.seed), job.output.excerpt)
