from lexitone.resources.cache import locate
from lexitone.training.encoded_examples import write_examples
from lexitone.training.teacher_lessons import SHARES, draw_rows, teacher_examples, without_copies
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    tests = (row.text for rows in read_sets(job.input.tests).values() for row in rows)
    sets = without_copies(read_sets(job.input.sets), tests)
    shares = dict.fromkeys(sets, (1.0, 1.0)) | SHARES | job.shares
    rows = draw_rows(sets, shares, job.wildcards.teacher, job.most, job.seed)
    write_examples(teacher_examples(rows, TeacherPieces(locate(job.input.encoder)), job.seed), job.output.examples)
