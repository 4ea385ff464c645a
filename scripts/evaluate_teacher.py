from pathlib import Path

import pandas as pd

from lexitone.evaluation.sentence_benchmarks import all_texts, benchmark_table, test_rows, write_system
from lexitone.evaluation.targets import marks_table
from lexitone.io.frames import write_frame
from lexitone.resources.cache import locate
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.training.teacher_scores import as_predictions, judge
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    name, sets = f"{job.wildcards.teacher} teacher", test_rows(read_sets(job.input.sets))
    if job.wildcards.teacher == "english":
        sets = {key: [row for row in rows if row.language == "en"] for key, rows in sets.items()}
    texts, pieces = all_texts(sets), TeacherPieces(locate(job.input.encoder))
    judged = dict(zip(texts, judge(Path(job.input.network), pieces, texts), strict=True))
    write_system(texts, as_predictions(list(judged.values())), job.output.scores)
    whole = {key: rows for key, rows in sets.items() if rows and not rows[0].marks}
    marks = marks_table(
        sets,
        name,
        lambda text, *place: judged[text].tone_towards(*place),
        lambda text: judged[text].most_loaded(),
        job.seed,
    )
    write_frame(pd.concat([benchmark_table(whole, {name: job.output.scores}, job.seed), marks]), job.output.table)
