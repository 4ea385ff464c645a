from pathlib import Path

from lexitone.io.output import write_rows
from lexitone.io.texts import Layout, open_texts
from lexitone.scoring.loading import load_model
from lexitone.scoring.rows import scored_table
from lexitone.workflow.job import running

with running() as job:
    model = load_model(Path(job.input.model[0]).parent, job.input.own_words or None)
    with (
        open_texts(job.input.texts, Layout(job.column)) as table,
        Path(job.output.scored).open("w", encoding="utf-8", newline="") as file,
    ):
        write_rows(*scored_table(table, model), "csv", file)
