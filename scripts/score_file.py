from pathlib import Path

from lexitone.cli.output import write_rows
from lexitone.model.batch import scored_table
from lexitone.model.inputs import open_texts
from lexitone.model.scorer import Model
from lexitone.workflow.job import running

with running() as job:
    model = Model(Path(job.input.model[0]).parent, job.input.own_words or None)
    with (
        open_texts(job.input.texts, job.column) as table,
        Path(job.output.scored).open("w", encoding="utf-8", newline="") as file,
    ):
        write_rows(*scored_table(table, model), "csv", file)
