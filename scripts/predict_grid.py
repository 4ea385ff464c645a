from pathlib import Path

import numpy as np

from lexitone.files import read_json
from lexitone.frames import read_frame, write_frame, write_predictions
from lexitone.polarity.evaluation import grid_table
from lexitone.polarity.grid import mean_vectors, predict
from lexitone.text.language import Language
from lexitone.vectors import Vectors
from lexitone.workflow.job import running

with running() as job:
    terms, language = list(read_frame(job.input.terms)["term"]), Language(**job.language)
    rows = {kind: mean_vectors(terms, Vectors.load(job.input[kind]), language) for kind in ("word2vec", "fasttext")}
    cells = {Path(path).stem: dict(np.load(path)) for path in job.input.models}
    scores = {
        cell: dict(zip(terms, predict(model, rows[cell.split("-")[1]]), strict=True)) for cell, model in cells.items()
    }
    write_predictions(scores, job.output.scores)
    write_frame(grid_table({Path(path).stem: read_json(path) for path in job.input.errors}), job.output.table)
