from lexitone.io.files import write_json
from lexitone.resources.cache import receipt_for
from lexitone.workflow.job import running

with running() as job:
    write_json(job.output.receipt, receipt_for(job.request))
