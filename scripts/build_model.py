from pathlib import Path

import pandas as pd

from lexitone.io.files import read_json, sha256
from lexitone.io.frames import read_frame, read_scores
from lexitone.learning.vectors import Vectors
from lexitone.learning.word_rows import (
    credits,
    expression_values,
    rated_values,
    terms_of,
    with_rated_names,
    with_usage,
    word_rows,
)
from lexitone.polarity.distillation import Distiller
from lexitone.polarity.entries import polarity_entries, with_comparatives
from lexitone.polarity.word_priors import expression_ratings
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import word_classes
from lexitone.scoring.word.storage import save_model
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    language, classes = Language(**job.language), word_classes(map(locate, job.input.wordnet))
    priors = expression_ratings(read_scores(job.input.rated_expressions, "word", "polarity"))
    priors |= read_scores(job.input.priors[0])
    grammar = with_comparatives(job.grammar, priors, classes.adjectives, classes.nouns)
    entries = polarity_entries(priors, classes.adjectives, grammar, language)
    rated_by_people = {term for path in job.input.lists for term in read_scores(path)}
    lessons, vectors = pd.concat(map(read_frame, job.input.sentences)), Vectors.load(job.input.vectors)
    entries = Distiller(lessons, entries, vectors, grammar, language).distilled(entries, rated_by_people)
    values = rated_values(read_frame(job.input.rated_words)) | read_scores(job.input.subjectivity, "word", "value")
    values |= expression_values(values, read_frame(job.input.rated_expressions))
    rows = word_rows(entries, values, read_frame(job.input.estimates).set_index("word")["loaded"].dropna().to_dict())
    if not language.capitalised_nouns:
        rated = {term for path in job.input.charged for term in read_scores(path)}
        charged = rated.difference(grammar["given_names"]).union(grammar["charged_names"])
        rows = with_usage(rows, read_frame(job.input.capitals), read_scores(job.input.counts, "word", "total"), charged)
        rows = with_rated_names(rows, read_frame(job.input.capitals), {*classes.adjectives, *grammar["charged_names"]})
    resources = credits(map(read_json, job.input.receipts))
    built_from = read_json(job.input.corpus) | read_json(job.input.fit) | job.settings
    built_from |= {"articles_sha256": sha256(job.input.articles), "resources": resources, "own_files": job.own_files}
    description = {"terms": terms_of(resources, bool(job.own_files)), "built_from": built_from}
    save_model(Path(job.output.words).parent, description | {"language": job.language, "grammar": grammar}, rows)
