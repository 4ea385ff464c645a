from lexitone.io.frames import write_frame
from lexitone.report.diff_page import write_diff
from lexitone.subjectivity.changes import compare_runs
from lexitone.workflow.job import running

with running() as job:
    changes = compare_runs(*job.folders)
    write_frame(changes.found(), job.output.table)
    write_diff(changes, job.output.page)
