from lexitone.corpus.summary import add_up, require_articles
from lexitone.files import write_json
from lexitone.subjectivity.counts import merge_counts, write_counts
from lexitone.workflow.job import running

with running() as job:
    articles, tokens = add_up(job.input.article_tallies), add_up(job.input.token_tallies)
    require_articles(articles, job.corpus)
    counts, tokens["a name"] = merge_counts(job.input.counts, job.capitalised_nouns)
    write_counts(counts, job.output.counts)
    write_json(job.output.summary, {"corpus": job.corpus, "articles": articles, "tokens": tokens})
