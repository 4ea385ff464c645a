from lexitone.frames import write_scores
from lexitone.ratings import read_ratings
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import POLARITY_READERS
from lexitone.workflow.job import running

with running() as job:
    if job.file:
        ratings = read_ratings(job.input.source, job.file["scale"], job.file["column"])
    else:
        ratings = POLARITY_READERS[job.wildcards.name](locate(job.input.source))
    write_scores(ratings, job.output.ratings)
