from lexitone.corpus.store import read_articles
from lexitone.scoring.manifest import SHIPPED_WORDS
from lexitone.scoring.word.word_model import WordModel
from lexitone.text.language import Language
from lexitone.training.passages import STRONG_RATING, draw_passages
from lexitone.training.work_files import write_records
from lexitone.workflow.job import running

with running() as job:
    rated = {word for word, row in WordModel(SHIPPED_WORDS).table.items() if abs(row.polarity or 0) >= STRONG_RATING}
    articles = (article.paragraphs for article in read_articles(job.input.excerpt))
    passages = draw_passages(articles, Language(**job.language), rated, job.count)
    write_records((passage._asdict() for passage in passages), job.output.passages)
