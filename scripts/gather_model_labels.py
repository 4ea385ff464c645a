from itertools import chain

from lexitone.corpus.store import read_articles
from lexitone.training.model_labels import WRITTEN, read_hashed, read_written, with_texts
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
        [*real, *(row for row in rows if row.is_model_labelled)], filter(lambda row: row.original, rows)
    )
    written = {name: read_written(path) for name, path in WRITTEN.items()}
    for name, found in {"real": real, "translations": carried, **written}.items():
        write_records((row._asdict() for row in found), job.output[name])
