import numpy as np

from lexitone.evaluation.grid import mean_vectors, train_cell
from lexitone.io.files import write_json
from lexitone.io.frames import read_frame
from lexitone.learning.vectors import Vectors
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    ratings = read_frame(job.input.ratings)
    rows = mean_vectors(list(ratings["term"]), Vectors.load(job.input.vectors), Language(**job.language))
    # The thesis trains on NRC-VAD's own scale, 0 to 1, and its errors are on that scale.
    scores = (ratings["score"] + 1) / 2 if job.wildcards.data == "nrc_vad" else ratings["score"]
    model, errors = train_cell(job.wildcards.regressor, job.wildcards.kind, rows, scores.to_numpy(), job.seed)
    np.savez(job.output.model, allow_pickle=False, **model)
    write_json(job.output.errors, errors)
