"""Score a table's rows as they stream past."""

import heapq
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import IO

from lexitone.model.inputs import Record, Texts, unique_name
from lexitone.model.scorer import Model, Score, as_text
from lexitone.text.words import sentences

SORT_CHUNK_ROWS = 50_000


def scored_table(
    texts: Texts, model: Model, by_sentence: bool = False, explain: bool = False
) -> tuple[list[str], Iterator[Record]]:
    """The output's columns and rows. An input column called like a score is kept, with "input_" before its name."""
    added = [*(["sentence_number", "sentence"] if by_sentence else []), *Score._fields, *(["words"] if explain else [])]
    renamed = {name: unique_name(f"input_{name}", texts.columns) for name in added if name in texts.columns}

    def scored(text: str) -> Record:
        if not explain:
            return model.score(text)._asdict()
        score, words = model.explain(text)
        return {**score._asdict(), "words": words}

    def rows() -> Iterator[Record]:
        for record in texts.records:
            text = as_text(record.get(texts.text_column))
            kept = {renamed.get(name, name): value for name, value in record.items()} if renamed else record
            if not by_sentence:
                yield kept | scored(text)
                continue
            for number, sentence in enumerate(list(sentences(text, casual=True)) or [""], 1):
                yield kept | {"sentence_number": number, "sentence": sentence} | scored(sentence)

    return [renamed.get(name, name) for name in texts.columns] + added, rows()


def sort_rows(rows: Iterable[Record], column: str, descending: bool) -> Iterator[Record]:
    """A stable sort through scratch files, in bounded memory. Rows without a score come last."""

    def key(row: Record) -> float:
        return float("inf") if row[column] is None else -row[column] if descending else row[column]

    rows = iter(rows)
    with ExitStack() as stack:
        runs: list[Iterable[Record]] = []
        while len(chunk := sorted(islice(rows, SORT_CHUNK_ROWS), key=key)) == SORT_CHUNK_ROWS:
            scratch = stack.enter_context(tempfile.TemporaryFile())
            for row in chunk:
                pickle.dump(row, scratch)
            runs.append(_read_back(scratch, len(chunk)))
        yield from heapq.merge(*runs, chunk, key=key)


def _read_back(scratch: IO[bytes], count: int) -> Iterator[Record]:
    scratch.seek(0)
    return (pickle.load(scratch) for _ in range(count))
