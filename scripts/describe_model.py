from pathlib import Path

from lexitone.evaluation.summary import model_summary
from lexitone.io.files import read_json, write_text
from lexitone.io.frames import read_scores
from lexitone.resources.cache import locate
from lexitone.resources.sentences import read_test_sentences
from lexitone.scoring.word.model import WordModel
from lexitone.workflow.job import running

with running() as job:
    model = WordModel(Path(job.input.model[0]).parent)
    terms = {job.titles.get(Path(path).stem, Path(path).stem): read_scores(path) for path in job.input.terms}
    sets = read_test_sentences([(locate(path), read_json(path)) for path in job.input.sentences], model.language.code)
    lines = model_summary(model, terms, {job.titles[name]: rows for name, rows in sets.items()}, job.has_rated_list)
    write_text(job.output.summary, "\n".join(lines) + "\n")
