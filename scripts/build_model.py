from pathlib import Path

from lexitone.polarity.word_model_build import joined_rows, polarity_part, provenance
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import word_classes
from lexitone.scoring.word.storage import save_model
from lexitone.workflow.job import running

with running() as job:
    classes = word_classes(map(locate, job.input.wordnet))
    entries, grammar = polarity_part(job, classes.adjectives, classes.nouns)
    description = provenance(job) | {"language": job.language, "grammar": grammar}
    save_model(Path(job.output.words).parent, description, joined_rows(job, classes.adjectives, entries, grammar))
