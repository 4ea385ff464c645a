import random
from pathlib import Path

from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.manifest import SHIPPED_WORDS
from lexitone.scoring.word.word_model import WordModel
from lexitone.training.curriculum import PASSES, draw_examples, labelled_lessons, taught_lessons
from lexitone.training.encoded_examples import write_examples
from lexitone.training.teacher_lessons import without_copies
from lexitone.training.teacher_scores import read_judged
from lexitone.training.work_files import read_records, read_sets
from lexitone.workflow.job import running

with running() as job:
    sets = read_sets(job.input.sets)
    passes = PASSES | job.passes
    tests = (row.text for rows in read_sets(job.input.tests).values() for row in rows)
    lessons = labelled_lessons(
        without_copies({name: rows for name, rows in sets.items() if passes.get(name, 1)}, tests)
    )
    for sentences, labels in zip(job.input.sentences, (job.input.english, job.input.multilingual), strict=True):
        for name, lesson in taught_lessons(read_records(sentences), list(map(read_judged, labels))):
            lessons.setdefault(name, []).append(lesson)
    kept = {name: each for name, each in lessons.items() if name not in job.left_out}
    models = Pieces(Path(job.input.packed[0]).parent), WordModel(SHIPPED_WORDS)
    write_examples(
        draw_examples(kept, passes, job.size, *models, random.Random(job.seed), sets.keys() - passes),
        job.output.examples,
    )
