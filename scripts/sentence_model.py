from lexitone.corpus.store import read_articles
from lexitone.io.frames import read_scores, write_frame
from lexitone.learning.vectors import Vectors
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import WordNet
from lexitone.subjectivity.sentences import examples, word_values
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    paragraphs = (article.paragraphs for article in read_articles(job.input.excerpt))
    training = list(examples(paragraphs, Language(**job.language), job.method, job.seed))
    describing = WordNet(locate(job.input.wordnet[0])).describing_words() if job.input.wordnet else set()
    estimates = read_scores(job.input.estimates, "word", "subjectivity")
    write_frame(word_values(training, estimates, describing, Vectors.load(job.input.vectors)), job.output.table)
