from lexitone.io.files import read_json
from lexitone.io.frames import write_scores
from lexitone.io.ratings import read_ratings, refuse_sentences
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_polarities
from lexitone.workflow.job import running

with running() as job:
    if job.file:
        ratings = read_ratings(job.input.source, job.file["scale"], job.file["column"])
        if job.file["is_training"]:
            refuse_sentences(ratings, job.input.source)
    else:
        ratings = read_polarities(locate(job.input.source), read_json(job.input.source))
    write_scores(ratings, job.output.ratings)
