from lexitone.io.frames import read_frame, write_frame, write_scores
from lexitone.polarity.prior import context_ratings
from lexitone.scoring.context.model import ContextModel
from lexitone.scoring.manifest import SHIPPED_CONTEXT
from lexitone.subjectivity.lexicon import folded
from lexitone.subjectivity.readings import rate_vocabulary
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    rated = rate_vocabulary(ContextModel(SHIPPED_CONTEXT), read_frame(job.input.counts), job.most, job.charged)
    rated = rated.assign(word=folded(rated["word"], Language(**job.language))).drop_duplicates("word")
    write_frame(rated, job.output.words)
    write_scores(context_ratings(dict(zip(rated["word"], rated["polarity"], strict=True))), job.output.ratings)
