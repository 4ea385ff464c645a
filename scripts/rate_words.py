from lexitone.io.frames import read_frame, write_frame, write_scores
from lexitone.polarity.word_priors import context_ratings
from lexitone.scoring.loading import open_context_model
from lexitone.subjectivity.context_ratings import fill_vocabulary, rate_vocabulary
from lexitone.subjectivity.lexicon import folded
from lexitone.text.language import Language
from lexitone.training.model_labels import written_in
from lexitone.workflow.job import running

with running() as job:
    model, language = open_context_model(), Language(**job.language)
    rated = rate_vocabulary(model, read_frame(job.input.counts), job.most, job.charged)
    if language.code != "en":  # English has lists of polar words.
        rated = fill_vocabulary(model, rated, (row.text for row in written_in(language.code)), language, job.most)
    rated = rated.assign(word=folded(rated["word"], language)).drop_duplicates("word")
    write_frame(rated, job.output.words)
    write_scores(context_ratings(dict(zip(rated["word"], rated["polarity"], strict=True))), job.output.ratings)
