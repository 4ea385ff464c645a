from lexitone.frames import read_frame, write_predictions
from lexitone.model.benchmarks import peer_polarity
from lexitone.workflow.job import running

with running() as job:
    terms = read_frame(job.input.terms)["term"]
    write_predictions(
        {name: {term: score(term) for term in terms} for name, score in peer_polarity().items()}, job.output.scores
    )
