from lexitone.corpus.totals import write_article_list
from lexitone.workflow.job import running

with running() as job:
    write_article_list(job.input.titles, job.output.articles)
