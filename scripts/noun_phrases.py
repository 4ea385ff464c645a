import pandas as pd

from lexitone.analysis.phrases import load_parser, noun_phrases, sample_phrases
from lexitone.corpus.excerpt import draw_excerpt
from lexitone.corpus.extract import Extractor
from lexitone.corpus.store import read_articles
from lexitone.io.frames import write_frame
from lexitone.resources.cache import locate
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    if job.sources:
        articles = Extractor(Language(**job.language)).read(map(locate, job.sources))
    else:
        articles = read_articles(job.input.texts[0])
    texts = (text for article in draw_excerpt(articles, job.words, job.seed) for text, _ in article.paragraphs)
    counts = noun_phrases(texts, load_parser(locate(job.parser)), job.min_words)
    write_frame(pd.DataFrame(counts.most_common(), columns=["term", "count"]), job.output.phrases)
    write_frame(pd.DataFrame({"term": sample_phrases(counts, job.size, job.seed)}), job.output.sample)
