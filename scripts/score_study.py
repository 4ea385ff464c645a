from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.frames import write_frame
from lexitone.studies.outcomes import score_study
from lexitone.workflow.job import running, tell

with running() as job:
    tables = score_study(
        job.kind, list(map(Path, job.files)), filter(Path.is_dir, [Path(job.key_folder)]), job.seed, tell
    )
    for name, path in job.output.items():
        if name not in tables:
            raise LexitoneError(f"{job.files[0]}: no key in {job.key_folder} fits these answers; copy their key there")
        write_frame(tables[name], path)
