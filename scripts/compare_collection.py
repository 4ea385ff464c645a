from lexitone.analysis.comparison import compare_rows
from lexitone.analysis.scored_texts import grouped_rows
from lexitone.analysis.table_pieces import read_shards
from lexitone.io.files import write_text
from lexitone.io.frames import write_frame
from lexitone.report.comparison_page import comparison_page
from lexitone.scoring.loading import load_model
from lexitone.workflow.job import running

with running() as job:
    rows = grouped_rows(read_shards(job.input.shards), job.by, job.cluster, None)
    comparison = compare_rows(rows, job.by, job.cluster, seed=job.seed)
    for name in ("groups", "differences", "trend"):
        write_frame(getattr(comparison, name), job.output[name])
    write_text(job.output.page, comparison_page(comparison, load_model(job.model["folder"], fast=job.model["fast"])))
