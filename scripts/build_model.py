from pathlib import Path

from lexitone.files import read_json
from lexitone.frames import read_scores
from lexitone.model.build import credits, terms_of, word_rows
from lexitone.model.storage import save_model
from lexitone.polarity.entries import polarity_entries
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import WordNet
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    adjectives = WordNet(locate(job.input.wordnet[0])).adjectives() if job.input.wordnet else set()
    priors = read_scores(job.input.priors[0]) if job.input.priors else {}
    entries = polarity_entries(priors, adjectives, job.grammar, Language(**job.language))
    resources = credits(map(read_json, job.input.receipts))
    built_from = read_json(job.input.corpus) | read_json(job.input.fit) | job.settings
    description = {
        "terms": terms_of(resources, bool(job.own_files)),
        "built_from": built_from | {"resources": resources, "own_files": job.own_files},
        "language": job.language,
        "grammar": job.grammar,
    }
    save_model(
        Path(job.output.words).parent,
        description,
        word_rows(entries, read_scores(job.input.subjectivity, "word", "value")),
    )
