from pathlib import Path

from lexitone.analysis.word_list_tools import as_predictions
from lexitone.evaluation.sentence_benchmarks import all_texts, write_system
from lexitone.scoring.loading import load_model
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    texts, model = all_texts(read_sets(job.input.sets)), load_model(Path(job.input.model[0]).parent)
    write_system(texts, as_predictions(model.score_many(texts)), job.output.scores)
