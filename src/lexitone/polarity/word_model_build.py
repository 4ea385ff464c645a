"""The three parts of a word model, each from the files of the rule `build_model`."""

from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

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
from lexitone.polarity.entries import Entries, polarity_entries, with_comparatives
from lexitone.polarity.word_priors import expression_ratings
from lexitone.scoring.word.storage import WordRow
from lexitone.text.language import Language


def polarity_part(
    job: SimpleNamespace, adjectives: Collection[str], nouns: Collection[str]
) -> tuple[Entries, dict[str, Any]]:
    """The distilled entries, and the grammar with the comparatives that they allow."""
    language = Language(**job.language)
    priors = expression_ratings(read_scores(job.input.rated_expressions, "word", "polarity"))
    priors |= read_scores(job.input.priors[0])
    grammar = with_comparatives(job.grammar, priors, adjectives, nouns)
    entries = polarity_entries(priors, adjectives, grammar, language)
    rated_by_people = {term for path in job.input.lists for term in read_scores(path)}
    lessons, vectors = pd.concat(map(read_frame, job.input.sentences)), Vectors.load(job.input.vectors)
    return Distiller(lessons, entries, vectors, grammar, language).distilled(entries, rated_by_people), grammar


def joined_rows(
    job: SimpleNamespace, adjectives: Collection[str], entries: Entries, grammar: dict[str, Any]
) -> dict[str, WordRow]:
    """The entries with their subjectivity and `loaded`; and where capitals tell, which of them are names."""
    values = rated_values(read_frame(job.input.rated_words)) | read_scores(job.input.subjectivity, "word", "value")
    values |= expression_values(values, read_frame(job.input.rated_expressions))
    rows = word_rows(entries, values, read_frame(job.input.estimates).set_index("word")["loaded"].dropna().to_dict())
    if Language(**job.language).capitalised_nouns:
        return rows
    rated = {term for path in job.input.charged for term in read_scores(path)}
    charged = rated.difference(grammar["given_names"]).union(grammar["charged_names"])
    capitals = read_frame(job.input.capitals)
    rows = with_usage(rows, capitals, read_scores(job.input.counts, "word", "total"), charged)
    return with_rated_names(rows, capitals, {*adjectives, *grammar["charged_names"]})


def provenance(job: SimpleNamespace) -> dict[str, Any]:
    resources = credits(map(read_json, job.input.receipts))
    built_from = read_json(job.input.corpus) | read_json(job.input.fit) | job.settings
    built_from |= {"articles_sha256": sha256(job.input.articles), "resources": resources, "own_files": job.own_files}
    return {"terms": terms_of(resources, bool(job.own_files)), "built_from": built_from}
