from pathlib import Path

import numpy as np

from lexitone.analysis.word_list_tools import as_predictions
from lexitone.evaluation.sentence_benchmarks import all_texts, write_system
from lexitone.scoring.loading import load_model
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    texts, model = all_texts(read_sets(job.input.sets)), load_model(Path(job.input.model[0]).parent)
    scores = model.score_many(texts)
    neutral = np.array([score.neutral_chance for score in scores], float)
    write_system(texts, as_predictions(scores)._replace(neutral=neutral), job.output.scores)
