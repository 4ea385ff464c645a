import pandas as pd

from lexitone.corpus.store import keyed_articles
from lexitone.corpus.tokens import read_tokens
from lexitone.io.frames import read_frame, write_frame
from lexitone.subjectivity.evidence import last_counted_case
from lexitone.subjectivity.expressions import find_expressions
from lexitone.subjectivity.lexicon import folded
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    language, counts = Language(**job.language), read_frame(job.input.counts)
    estimates = read_frame(job.input.estimates)[["word", "subjectivity"]]
    words = counts.assign(word=folded(counts["word"], language)).merge(estimates, "left", "word")
    words = words[~words["word"].str.replace(r"n't$|'.*", "", regex=True).isin(job.persons)]  # "I hope" is speech.
    batches = (tokens for path in job.input.tokens for tokens in read_tokens(path))
    articles = (article for path in job.input.articles for article in keyed_articles(path))
    found = find_expressions(batches, articles, words, last_counted_case(language.capitalised_nouns))
    write_frame(pd.DataFrame({"term": found}), job.output.terms)
