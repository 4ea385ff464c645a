from lexitone.corpus.tokens import read_tokens
from lexitone.io.frames import read_frame
from lexitone.subjectivity.evidence import last_counted_case, weigh_shard
from lexitone.subjectivity.expressions import ExpressionFinder
from lexitone.workflow.job import running

with running() as job:
    finder = ExpressionFinder(list(read_frame(job.input.terms)["term"]), last_counted_case(job.capitalised_nouns))
    weigh_shard(read_tokens(job.input.tokens), finder, job.output.evidence)
