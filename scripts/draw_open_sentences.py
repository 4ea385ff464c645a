from lexitone.training.model_labels import read_hashed, text_hash
from lexitone.training.open_sentences import SHARES, draw_open, teacher_of
from lexitone.training.passages import passage_sets
from lexitone.training.teacher_lessons import without_copies
from lexitone.training.work_files import read_passages, read_sets, write_records
from lexitone.workflow.job import running

with running() as job:
    sets = read_sets(job.input.sets) | passage_sets(read_passages(job.input.passages), job.language)
    graded = (text_hash(row.text) for rows in sets.values() for row in rows if row.is_model_labelled)
    labelled, shares = {*read_hashed(), *graded}, SHARES | job.shares
    tests = (row.text for rows in read_sets(job.input.tests).values() for row in rows)
    kept = without_copies({name: rows for name, rows in sets.items() if shares[name]}, tests)
    drawn = list(draw_open(kept, shares, labelled, job.most))
    for teacher, path in job.output.items():
        write_records(({"source": name, **row._asdict()} for name, row in drawn if teacher_of(row) == teacher), path)
