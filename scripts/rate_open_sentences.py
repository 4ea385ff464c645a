import pandas as pd

from lexitone.io.frames import write_frame
from lexitone.scoring.loading import shipped_model
from lexitone.training.model_labels import written_in
from lexitone.training.open_sentences import draw_evenly
from lexitone.training.teacher_lessons import without_copies
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    tests = (row.text for rows in read_sets(job.input.tests).values() for row in rows)
    own = {
        name: [row for row in rows if row.language == job.language] for name, rows in read_sets(job.input.sets).items()
    }
    kept = without_copies(own | {"written": written_in(job.language)}, tests)
    # The context model learnt the written sentences, so their labels stand for its scores.
    rows = [(row.text, row.opinion, row.polarity) for row in kept.pop("written")]
    texts = draw_evenly(kept, job.most)
    scored = zip(texts, shipped_model().score_many(texts), strict=True)
    rows += [(text, score.subjectivity, score.polarity) for text, score in scored]
    write_frame(pd.DataFrame(rows, columns=["text", "subjectivity", "polarity"]).dropna(), job.output.sentences)
