from pathlib import Path

from lexitone.analysis.table_pieces import split_table
from lexitone.io.texts import Layout, open_texts
from lexitone.workflow.job import running

with running() as job, open_texts(job.file, Layout(job.column)) as texts:
    split_table(texts, job.rows, Path(job.output.shards))
