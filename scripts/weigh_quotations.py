from lexitone.subjectivity.evidence import weigh_shard
from lexitone.text.tokens import read_tokens
from lexitone.workflow.job import running

with running() as job:
    weigh_shard(read_tokens(job.input.tokens), job.capitalised_nouns, job.output.evidence)
