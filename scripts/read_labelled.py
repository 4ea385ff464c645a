from lexitone.io.files import read_json
from lexitone.resources.cache import locate
from lexitone.resources.labelled_sets import Labelled, read_sentences
from lexitone.resources.lexicons import read_polarities
from lexitone.training.own_files import read_own_file
from lexitone.training.work_files import write_records
from lexitone.workflow.job import running

with running() as job:
    if job.file:
        rows = read_own_file(job.input.source, job.file["label"], job.file["score"], job.file["column"])
    elif job.is_terms:
        rows = [
            Labelled(*rated) for rated in read_polarities(locate(job.input.source), read_json(job.input.source)).items()
        ]
    else:
        rows = read_sentences(locate(job.input.source), read_json(job.input.source))
    write_records((row._asdict() for row in rows), job.output.rows)
