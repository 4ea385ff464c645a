from itertools import chain

from lexitone.corpus.store import read_articles
from lexitone.training.model_labels import read_hashed, read_written, with_texts
from lexitone.training.teacher_lessons import open_texts, translations
from lexitone.training.work_files import read_sets, write_records
from lexitone.workflow.job import running, tell

with running() as job:
    sets, labels = read_sets(job.input.sets), read_hashed()
    paragraphs = (text for path in job.input.articles for each in read_articles(path) for text, _ in each.paragraphs)
    real = with_texts(labels, open_texts(sets, paragraphs))
    tell(f"The texts of {len(real):,} of the project's {len(labels):,} labels are at hand")
    rows = list(chain(*sets.values()))
    carried = translations(
        [*real, *(row for row in rows if row.opinion is not None)], filter(lambda row: row.original, rows)
    )
    for found, path in (
        (real, job.output.real),
        (read_written(), job.output.written),
        (carried, job.output.translations),
    ):
        write_records((row._asdict() for row in found), path)
