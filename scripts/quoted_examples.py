import pandas as pd

from lexitone.corpus.store import read_articles
from lexitone.io.frames import write_frame
from lexitone.subjectivity.examples import quoted_examples
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    articles = ((article.title, article.paragraphs) for article in read_articles(job.input.excerpt))
    examples = quoted_examples(articles, Language(**job.language), job.method)
    write_frame(pd.DataFrame(examples, columns=["word", "text", "article"]), job.output.examples)
