from lexitone.errors import LexitoneError
from lexitone.io.files import read_json
from lexitone.workflow.job import running

with running() as job:
    if problem := read_json(job.input.record).get("problem"):
        raise LexitoneError(problem)
