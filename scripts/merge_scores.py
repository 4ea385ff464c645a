from lexitone.analysis.table_pieces import has_rows, read_shards, write_table
from lexitone.errors import LexitoneError
from lexitone.io.files import read_json, write_text
from lexitone.workflow.job import running, tell

with running() as job:
    unread = [problem for path in job.input.unread for problem in read_json(path)]
    for problem in unread:
        tell(f"not read: {problem}")
    if unread and not has_rows(job.input.shards):
        raise LexitoneError(f"no file of the collection could be read: {unread[0]}")
    texts = read_shards(job.input.shards)
    write_table(texts.columns, texts.records, job.output.table)
    write_text(job.output.unread, "".join(f"{problem}\n" for problem in unread))
