"""Per-word integer sums that are written in pieces and merged in bounded memory.

Integers add up the same in any order, so the merged table does not depend on the sharding.
"""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
import pyarrow as pa

from lexitone.corpus.arrow_arrays import from_numpy, to_numpy
from lexitone.io.files import PathLike

# Batch i of a file holds partition i % PARTITIONS, and a word is always in the same partition.
PARTITIONS = 32
MERGE_CELLS = 4_000_000  # For speed.


class TallyWriter:
    def __init__(self, path: PathLike, columns: Sequence[str]) -> None:
        self.schema = pa.schema({"word": pa.string()} | dict.fromkeys(columns, pa.int64()))
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        self.writer = pa.ipc.new_file(str(path), self.schema, options=options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.writer.close()

    def add(self, words: pa.Array, columns: Sequence[np.ndarray]) -> None:
        used = np.flatnonzero(np.any(columns, axis=0))
        partition = _partition(words, used)
        rows = used[np.argsort(partition, kind="stable")]
        arrays = [words.take(from_numpy(rows)), *(from_numpy(column[rows].astype(np.int64)) for column in columns)]
        batch = pa.RecordBatch.from_arrays(arrays, schema=self.schema)
        start = 0
        for size in np.bincount(partition, minlength=PARTITIONS).tolist():
            self.writer.write_batch(batch.slice(start, size))
            start += size


def _partition(words: pa.Array, rows: np.ndarray) -> np.ndarray:
    _, offset_buffer, data_buffer = words.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)[words.offset :]
    data = np.frombuffer(data_buffer or b"", np.uint8)
    start, end = offsets[rows], offsets[rows + 1]
    mixed = (end - start) * 5 + data[start] + data[(start + end) // 2].astype(np.int32) * 3 + data[end - 1]
    return (mixed % PARTITIONS).astype(np.uint8)


def merge_tallies(paths: Sequence[PathLike]) -> Iterator[pa.RecordBatch]:
    """The summed table, one partition at a time."""
    for partition in range(PARTITIONS):
        held: list[pa.RecordBatch] = []
        limit = cells = 0
        for path in paths:
            with pa.OSFile(str(path)) as file:
                reader = pa.ipc.open_file(file, options=pa.ipc.IpcReadOptions(use_threads=False))
                for index in range(partition, reader.num_record_batches, PARTITIONS):
                    held.append(reader.get_batch(index))
                    cells += held[-1].num_rows * held[-1].num_columns
                    if cells > limit + MERGE_CELLS:
                        held = [_sum_by_word(held)]
                        limit = cells = held[0].num_rows * held[0].num_columns
        if held:
            yield _sum_by_word(held)


def _sum_by_word(batches: list[pa.RecordBatch]) -> pa.RecordBatch:
    rows = pa.concat_batches(batches)
    words = rows["word"].dictionary_encode()
    index = to_numpy(words.indices)
    # Exact: the sums stay far below 2**53.
    sums = [np.bincount(index, to_numpy(column), len(words.dictionary)).astype(np.int64) for column in rows.columns[1:]]
    return pa.RecordBatch.from_arrays([words.dictionary, *map(from_numpy, sums)], schema=rows.schema)
