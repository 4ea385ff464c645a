from lexitone.io.files import write_json
from lexitone.resources.cache import fetch_package
from lexitone.workflow.job import running

with running() as job:
    fetch_package(job.package, job.package["members"][0])
    write_json(job.output.receipt, job.package)
