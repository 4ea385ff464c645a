from functools import partial

from lexitone.corpus.tokens import read_tokens
from lexitone.subjectivity.evidence import last_counted_case, weigh_shard, word_uses
from lexitone.workflow.job import running

with running() as job:
    find_uses = partial(word_uses, last_case=last_counted_case(job.capitalised_nouns))
    weigh_shard(read_tokens(job.input.tokens), find_uses, job.output.evidence)
