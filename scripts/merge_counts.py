from lexitone.corpus.language_check import require_english
from lexitone.corpus.totals import add_up, commonest, require_articles
from lexitone.io.files import read_json, write_json
from lexitone.subjectivity.counts import commonest_words, merge_counts, write_counts
from lexitone.workflow.job import running

with running() as job:
    read, counted = list(map(read_json, job.input.article_tallies)), list(map(read_json, job.input.token_tallies))
    articles, tokens = add_up(each["pages"] for each in read), add_up(each["tokens"] for each in counted)
    require_articles(articles, job.corpus)
    counts = merge_counts(job.input.counts, job.capitalised_nouns, add_up(each["spellings"] for each in counted))
    if job.is_english:
        require_english(commonest_words(counts.words), job.corpus)
    write_counts(counts.words, job.output.counts)
    write_counts(counts.capitals, job.output.capitals)
    write_json(job.output.counted, job.counted)
    tokens["a name"] = counts.dropped_as_names
    templates = commonest(add_up(each["templates"] for each in read))
    write_json(
        job.output.summary, {"corpus": job.corpus, "articles": articles, "tokens": tokens, "templates": templates}
    )
