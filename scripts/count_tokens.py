from lexitone.corpus.article import article_key
from lexitone.corpus.store import read_articles
from lexitone.files import write_json
from lexitone.subjectivity.counts import count_shard
from lexitone.text.language import Language
from lexitone.text.tokens import tokenise
from lexitone.workflow.job import running

with running() as job:
    # A key only splits the articles into halves, so a new seed need not cost a new count.
    articles = ((article_key(article.title, 0), article.paragraphs) for article in read_articles(job.input.articles))
    batches = tokenise(articles, Language(**job.language), job.method)
    write_json(job.output.tally, count_shard(batches, job.output.tokens, job.output.counts))
