import pandas as pd

from lexitone.corpus.store import read_articles
from lexitone.io.frames import read_frame, write_frame
from lexitone.subjectivity.examples import Example, best_examples, quoted_examples
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    articles = ((article.title, article.paragraphs) for article in read_articles(job.input.articles))
    expressions = set(read_frame(job.input.terms)["term"])
    examples = best_examples(quoted_examples(articles, Language(**job.language), job.method, expressions))
    write_frame(pd.DataFrame(examples, columns=Example._fields), job.output.examples)
