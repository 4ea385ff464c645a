import shutil
from pathlib import Path

from lexitone.analysis.table_pieces import split_file
from lexitone.errors import LexitoneError, describe
from lexitone.io.files import write_json
from lexitone.io.texts import Layout
from lexitone.workflow.job import naming_settings, running, tell

with running() as job:
    folder, unread = Path(job.output.shards), []
    try:
        with naming_settings():
            for note in split_file(job.file, Layout(**job.layout), job.rows, folder, job.is_among_tables):
                tell(f"{job.file}: {note}")
    except LexitoneError as error:
        unread.append(describe(error))
        shutil.rmtree(folder, ignore_errors=True)  # Half a table would pass for all of it.
    folder.mkdir(parents=True, exist_ok=True)
    write_json(job.output.unread, unread)
