from lexitone.corpus.summary import TELLING_WORDS, add_up, language_warning, require_articles
from lexitone.files import write_json
from lexitone.subjectivity.counts import merge_counts, write_counts
from lexitone.workflow.job import running

with running() as job:
    articles, tokens = add_up(job.input.article_tallies), add_up(job.input.token_tallies)
    require_articles(articles, job.corpus)
    counts, tokens["a name"] = merge_counts(job.input.counts, job.capitalised_nouns)
    write_counts(counts, job.output.counts)
    warning = language_warning(counts["word"][:TELLING_WORDS].to_pylist(), job.language)
    write_json(job.output.summary, {"corpus": job.corpus, "articles": articles, "tokens": tokens, "warning": warning})
