from functools import partial

from lexitone.corpus.store import keyed_articles
from lexitone.corpus.tokens import in_batches, tokenise
from lexitone.io.files import write_json
from lexitone.io.processes import in_processes
from lexitone.subjectivity.counts import count_shard
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    articles = keyed_articles(job.input.articles)
    batches = in_processes(
        partial(tokenise, language=Language(**job.language), method=job.method), in_batches(articles)
    )
    write_json(job.output.tally, count_shard(batches, job.output.tokens, job.output.counts))
