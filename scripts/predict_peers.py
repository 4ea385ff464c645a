from lexitone.evaluation.subjectivity import peer_polarity
from lexitone.io.frames import read_frame, write_predictions
from lexitone.workflow.job import running

with running() as job:
    terms = read_frame(job.input.terms)["term"]
    write_predictions(
        {name: {term: score(term) for term in terms} for name, score in peer_polarity().items()}, job.output.scores
    )
