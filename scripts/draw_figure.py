from lexitone.io.frames import read_frame
from lexitone.report.figures import draw_figure
from lexitone.workflow.job import running

with running() as job:
    draw_figure(job.wildcards.name, [read_frame(path) for path in job.input.tables], job.output.figure)
