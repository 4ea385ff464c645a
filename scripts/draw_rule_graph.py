from lexitone.io.files import write_text
from lexitone.report.transit_map import rule_graph_svg
from lexitone.workflow.job import running

with running() as job:
    write_text(job.output.figure, rule_graph_svg(job.edges, job.rules))
