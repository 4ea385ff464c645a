from pathlib import Path

import pandas as pd

from lexitone.evaluation.sentence_benchmarks import COLUMNS, all_texts, benchmark_table, test_rows, write_system
from lexitone.evaluation.targets import target_rows
from lexitone.io.frames import write_frame
from lexitone.resources.cache import locate
from lexitone.training.loop import load_weights
from lexitone.training.network import Network
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.training.teacher_scores import as_predictions, judge
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    folder, name = locate(job.input.encoder), f"{job.wildcards.teacher} teacher"
    load_weights(network := Network(folder), Path(job.input.checkpoint[0]))
    sets = test_rows(read_sets(job.input.sets))
    if job.wildcards.teacher == "english":
        sets = {key: [row for row in rows if row.language == "en"] for key, rows in sets.items()}
    judged = judge(network, TeacherPieces(folder), all_texts(sets))
    write_system(list(judged), as_predictions(list(judged.values())), job.output.scores)
    whole = {key: rows for key, rows in sets.items() if rows and not rows[0].marks}
    targets = pd.DataFrame(
        target_rows(sets, name, lambda text, *place: judged[text].tone_towards(*place), job.seed), columns=COLUMNS
    )
    write_frame(pd.concat([benchmark_table(whole, {name: job.output.scores}, job.seed), targets]), job.output.table)
