from itertools import chain
from pathlib import Path

from lexitone.io.files import write_json
from lexitone.resources.cache import locate
from lexitone.training.lessons import needs_teacher, review_sentences
from lexitone.training.teacher import journal_name, label_texts, load_teacher
from lexitone.training.work_files import read_passages, read_sets
from lexitone.workflow.job import running

with running() as job:
    rows, teacher = list(chain(*read_sets(job.input.sets).values())), locate(job.input.teacher)
    texts = [passage.text for passage in read_passages(job.input.passages)]
    texts += [*(row.text for row in rows if needs_teacher(row)), *review_sentences(rows)]
    journal = Path(job.output.labels).with_name(journal_name(teacher))
    write_json(job.output.labels, label_texts(texts, load_teacher(teacher), journal))
