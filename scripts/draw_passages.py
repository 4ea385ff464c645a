from lexitone.corpus.store import read_articles
from lexitone.io.frames import read_scores
from lexitone.text.language import Language
from lexitone.training.passages import STRONG_RATING, draw_passages
from lexitone.training.work_files import write_records
from lexitone.workflow.job import running

with running() as job:
    rated = {
        word for path in job.input.rated for word, score in read_scores(path).items() if abs(score) >= STRONG_RATING
    }
    articles = (article.paragraphs for article in read_articles(job.input.excerpt))
    passages = draw_passages(articles, Language(**job.language), rated, job.count)
    write_records((passage._asdict() for passage in passages), job.output.passages)
