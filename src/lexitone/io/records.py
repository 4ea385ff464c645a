"""Records from JSON, JSON Lines and Parquet."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import IO, Any

from lexitone.errors import LexitoneError

Record = dict[str, Any]
MAX_DOCUMENT_BYTES = 100_000_000
PARQUET_BATCH_ROWS = 256  # For speed.


def json_values(
    lines: Iterator[str],
    limit: int = MAX_DOCUMENT_BYTES,
    skip: Callable[[str], None] | None = None,
    parse: Callable[[str], Any] = json.loads,
) -> Iterator[tuple[int, Any]]:
    """Each value with its line: one a line, or one document. A broken line is an error, unless it can `skip`."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    is_first = True
    for number, line in numbered:
        if is_first and line.rstrip().endswith(("{", "[", ",", ":")):  # The value goes on, so this is one document.
            line = _joined(chain([line], lines), limit)
        is_first = False
        try:
            yield number, parse(line.rstrip())
        except json.JSONDecodeError as error:
            problem = f"line {number + error.lineno - 1}: not valid JSON ({error.msg})"
            is_cut_short = not line.endswith("\n") or "\n" in line.rstrip()
            if skip and is_cut_short:
                raise LexitoneError(f"the file is truncated or damaged: {problem}") from None
            if not skip:
                raise LexitoneError(problem) from None
            skip(problem)
        except (RecursionError, ValueError):
            raise LexitoneError(f"line {number}: the record is nested too deeply, or holds a huge number") from None


def _joined(lines: Iterator[str], limit: int) -> str:
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        size += len(line)
        if size > limit:
            raise LexitoneError(f"a JSON document over {limit:,} characters: write one record a line")
    return "".join(parts)


@contextmanager
def _parquet_file(stream: IO[bytes]) -> Iterator[Any]:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        yield parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowException as error:
        raise LexitoneError(f"the Parquet file is truncated or damaged ({error})") from None


def parquet_shape(stream: IO[bytes]) -> tuple[list[str], int]:
    with _parquet_file(stream) as file:
        return list(file.schema_arrow.names), file.metadata.num_rows


def parquet_records(
    stream: IO[bytes], columns: Sequence[str] | None = None, part: int = 0, parts: int = 1
) -> Iterator[Record]:
    """The records of every `parts`-th row group, from the one numbered `part`."""
    with _parquet_file(stream) as file:
        for group in range(part, file.num_row_groups, parts):
            for batch in file.iter_batches(PARQUET_BATCH_ROWS, [group], columns, use_threads=False):
                yield from _with_text(batch).to_pylist()


def _with_text(batch: Any) -> Any:
    """Some programs store text as bytes."""
    import pyarrow as pa

    for at, column in enumerate(batch.columns):
        stored = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
        if stored in (pa.binary(), pa.large_binary(), pa.binary_view()):
            with suppress(pa.ArrowInvalid):  # Then it is no text.
                batch = batch.set_column(at, batch.schema.names[at], column.cast(stored).cast(pa.large_string()))
    return batch
