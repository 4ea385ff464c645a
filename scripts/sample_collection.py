from pathlib import Path

from lexitone.analysis.table_pieces import read_shards
from lexitone.io.files import write_text
from lexitone.studies.sampling import draw_sample
from lexitone.workflow.job import naming_settings, running, tell

with running() as job, naming_settings():
    folder, (period, day_first) = Path(job.folder), job.dates
    drawn = draw_sample(
        read_shards(job.input.shards), job.score, folder, job.size, None, job.by, period, day_first, job.seed
    )
    tell(note := f"Send this page to each rater: {drawn.page}")
    write_text(job.output.record, f"{note}\n{drawn.advice}\n")
