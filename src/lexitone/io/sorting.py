"""Sort more rows than memory holds."""

import heapq
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import IO

from lexitone.io.records import Record

SORT_CHUNK_ROWS = 50_000  # For speed.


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
