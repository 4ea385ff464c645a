from lexitone.io.files import write_text
from lexitone.report.build import build_report
from lexitone.subjectivity.lexicon import stop_list
from lexitone.workflow.job import running

with running() as job:
    write_text(
        job.output.page, build_report(job.input, job.settings, job.left_out, job.titles, stop_list(job.stop_words))
    )
