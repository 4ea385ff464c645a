import shutil

from lexitone.resources.cache import locate
from lexitone.workflow.job import running

with running() as job:
    shutil.copyfile(locate(job.input.receipt), job.output.dump)
