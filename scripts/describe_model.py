from pathlib import Path

from lexitone.evaluation.model_summary import model_summary
from lexitone.io.files import read_json, write_text
from lexitone.io.frames import read_scores
from lexitone.resources.cache import locate
from lexitone.resources.labelled_sets import read_test_sentences
from lexitone.scoring.manifest import read_manifest
from lexitone.workflow.job import running

with running() as job:
    folder = Path(job.input.model[0]).parent
    terms = {job.titles.get(Path(path).stem, Path(path).stem): read_scores(path) for path in job.input.terms}
    code = read_manifest(folder)["language"]["code"]
    sets = read_test_sentences([(locate(path), read_json(path)) for path in job.input.sentences], code)
    lines = model_summary(folder, terms, {job.titles[name]: rows for name, rows in sets.items()}, job.has_rated_list)
    write_text(job.output.summary, "\n".join(lines) + "\n")
