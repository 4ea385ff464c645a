import numpy as np

from lexitone.evaluation.grid import mean_vectors, predict
from lexitone.evaluation.polarity import grid_table
from lexitone.io.files import read_json
from lexitone.io.frames import read_frame, write_frame, write_predictions
from lexitone.learning.vectors import Vectors
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    terms, language = list(read_frame(job.input.terms)["term"]), Language(**job.language)
    rows = {kind: mean_vectors(terms, Vectors.load(job.input[kind]), language) for kind in ("word2vec", "fasttext")}
    scores = {
        name: dict(zip(terms, predict(dict(np.load(path)), rows[cell["vectors"]]), strict=True))
        for (name, cell), path in zip(job.cells.items(), job.input.models, strict=True)
    }
    write_predictions(scores, job.output.scores)
    write_frame(grid_table(job.cells.values(), map(read_json, job.input.errors)), job.output.table)
