from lexitone.io.frames import read_frame, write_frame, write_scores
from lexitone.polarity.word_priors import context_ratings
from lexitone.scoring.loading import open_context_model
from lexitone.subjectivity.context_ratings import rate_vocabulary
from lexitone.subjectivity.lexicon import folded
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    rated = rate_vocabulary(open_context_model(), read_frame(job.input.counts), job.most, job.charged)
    rated = rated.assign(word=folded(rated["word"], Language(**job.language))).drop_duplicates("word")
    write_frame(rated, job.output.words)
    write_scores(context_ratings(dict(zip(rated["word"], rated["polarity"], strict=True))), job.output.ratings)
