"""From a table of texts to each kind of analysis. The command line, Python and the workflow all start here."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from lexitone.analysis.labels import Labels, read_labels
from lexitone.io.cells import number_of, text_of
from lexitone.io.progress import with_progress
from lexitone.io.texts import Texts
from lexitone.scoring.rows import Item, scored_items
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import COLUMNS, Score

ROW = "\0row"  # Where a labelled record keeps its number. No column can have this name.


def is_scored(texts: Texts) -> bool:
    """Whether the table is the output of `score`, whose scores can be used as they are."""
    return set(COLUMNS) <= set(texts.columns)


def with_scores(texts: Texts, model: Scorer | None, voice: str | None = None) -> Iterator[tuple[Item, Score]]:
    """Each row with its score: by the model, or without one, from the table's own columns."""
    items = (Item(record, texts.text(record)) for record in with_progress(texts.records, "rows"))
    if not model:
        return ((item, _stored_score(item)) for item in items)
    return scored_items(items, model, partial(model.score_batch, voice=voice))


def _stored_score(item: Item) -> Score:
    subjectivity, polarity, coverage = (number_of(item.record[name]) for name in COLUMNS[:3])
    return Score(subjectivity, polarity, coverage or 0.0, item.record["tone"] if polarity is not None else None)


def grouped_rows(
    texts: Texts, by: str, cluster: str | None, model: Scorer | None, voice: str | None = None
) -> Iterator[dict[str, Any]]:
    by, cluster = texts.find(by), cluster and texts.find(cluster)
    for item, score in with_scores(texts, model, voice):
        belonging = {"group": texts.value(item.record, by), "cluster": cluster and texts.value(item.record, cluster)}
        yield belonging | {"text": item.text, "subjectivity": score.subjectivity, "polarity": score.polarity}


def labelled_texts(texts: Texts, label: str, score: str, order: Sequence[str] = ()) -> tuple[Texts, Labels]:
    """The labelled rows, now held in memory, and their labels. Those are checked before any time goes into scoring."""
    label = texts.find(label)
    numbered = (record | {ROW: number} for number, record in enumerate(texts.records, 1))
    records = [record for record in numbered if text_of(texts.value(record, label))]
    labels = read_labels([texts.value(record, label) for record in records], score, order)
    return Texts(texts.columns, texts.text_column, iter(records)), labels
