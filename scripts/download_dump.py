from pathlib import Path

from lexitone.resources.download import download
from lexitone.workflow.job import running
from lexitone.workflow.settings import parse_settings

with running() as job:
    settings = parse_settings(job.config)
    download(
        f"{settings.dump_server.rstrip('/')}/{job.path}", Path(job.output.part), job.checksum, settings.contact or ""
    )
