import pandas as pd

from lexitone.io.frames import read_frame, read_scores, write_frame
from lexitone.learning.vectors import Vectors
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import WordNet
from lexitone.subjectivity.word_values import word_values
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    describing = WordNet(locate(job.input.wordnet[0])).describing_words() if job.input.wordnet else set()
    estimates = read_scores(job.input.estimates, "word", "subjectivity")
    rated, vectors = pd.concat(map(read_frame, job.input.sentences), ignore_index=True), Vectors.load(job.input.vectors)
    values = word_values(rated, estimates, describing, job.grammar, vectors, Language(**job.language))
    write_frame(values, job.output.table)
