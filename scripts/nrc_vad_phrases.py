from lexitone.io.files import read_json
from lexitone.io.frames import write_scores
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_polarities
from lexitone.workflow.job import running

with running() as job:
    ratings = read_polarities(locate(job.input.receipt), read_json(job.input.receipt))
    write_scores({term: rating for term, rating in ratings.items() if " " in term}, job.output.ratings)
