from lexitone.corpus.store import read_articles
from lexitone.frames import read_scores, write_frame
from lexitone.subjectivity.sentences import examples, word_values
from lexitone.text.language import Language
from lexitone.vectors import Vectors
from lexitone.workflow.job import running

with running() as job:
    paragraphs = (article.paragraphs for article in read_articles(job.input.excerpt))
    training = list(examples(paragraphs, Language(**job.language), job.seed))
    polarity = read_scores(job.input.priors[0]) if job.input.priors else {}
    estimates = read_scores(job.input.estimates, "word", "subjectivity")
    write_frame(word_values(training, estimates, polarity, Vectors.load(job.input.vectors)), job.output.table)
