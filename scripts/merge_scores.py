from lexitone.analysis.table_pieces import read_shards, write_table
from lexitone.errors import LexitoneError
from lexitone.io.files import read_json
from lexitone.workflow.job import running, tell

with running() as job:
    unreadable = [problem for path in job.input.unreadable for problem in read_json(path)]
    for problem in unreadable:
        tell(f"not read: {problem}")
    if unreadable:
        raise LexitoneError(
            f"documents that could not be read: {len(unreadable):,}; mend or remove them, and run again"
        )
    texts = read_shards(job.input.shards)
    write_table(texts.columns, texts.records, job.output.table)
