"""Texts marked by sentence and word, as one offline page or inside a notebook."""

from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lexitone.analysis.highlights import marked_sentences
from lexitone.io.cells import text_of
from lexitone.io.files import PathLike, write_text
from lexitone.io.progress import with_progress
from lexitone.io.sorting import sort_rows
from lexitone.io.templating import rendered_pieces
from lexitone.io.texts import Texts
from lexitone.scoring.rows import Item, scored_items
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import SUBJECTIVE

MAX_LABEL_CELLS, MAX_LABEL_CHARACTERS = 4, 80


def highlighted(
    texts: Texts, model: Scorer, voice: str | None = None, sort: str | None = None, descending: bool = False
) -> Iterator[str]:
    """The page, piece by piece."""
    others = [name for name in texts.columns if name not in (texts.text_column, "folder")][:MAX_LABEL_CELLS]

    def entries() -> Iterator[dict[str, Any]]:
        items = (Item(record, texts.text(record)) for record in with_progress(texts.records, "rows"))
        scored = scored_items(items, model, partial(model.score_batch, voice=voice))
        rows: Iterator[dict[str, Any]] = (score.row() | {"item": item, "score": score} for item, score in scored)
        for row in sort_rows(rows, sort, descending) if sort else rows:
            item, score = row["item"], row["score"]
            cells = {name: text_of(item.record.get(name))[:MAX_LABEL_CHARACTERS] for name in others}
            yield {"cells": cells, "score": score, "sentences": marked_sentences(item.text, model, voice)}

    return rendered_pieces(
        Path(__file__).parent, "highlights.html", entries=entries(), voice=voice, subjective=SUBJECTIVE
    )


class Highlights:
    def __init__(self, texts: Texts, model: Scorer, voice: str | None) -> None:
        self._pieces = highlighted(texts, model, voice)

    @cached_property
    def html(self) -> str:
        return "".join(self._pieces)

    def _repr_html_(self) -> str:
        """The page's body. Its style sheet is inside it, and touches nothing else."""
        return self.html.partition("<body>")[2].rpartition("</body>")[0]

    def save(self, path: PathLike) -> None:
        write_text(path, self.html)
