"""Records from JSON, JSON Lines and Parquet."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from lexitone.errors import LexitoneError

Record = dict[str, Any]
MAX_DOCUMENT_BYTES = 100_000_000
PARQUET_BATCH_ROWS = 256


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


def json_records(lines: Iterator[str], names_text: Callable[[str], bool]) -> Iterator[Record]:
    """A file of one object may hold a whole table, unless one of its own fields `names_text`."""
    values = (value for _, value in json_values(lines))
    first = [value for _, value in zip(range(2), values, strict=False)]
    if len(first) == 1 and isinstance(first[0], dict):
        first = [_table_in(first[0], names_text)]
    for value in chain(first, values):
        for record in value if isinstance(value, list) else [value]:
            yield record if isinstance(record, dict) else {"text": record}


def _table_in(document: Record, names_text: Callable[[str], bool]) -> list[Any]:
    """The rows of an object as pandas and web services write tables, or else the object as one row."""
    values = list(document.values())
    if not values or any(isinstance(value, str) and names_text(name) for name, value in document.items()):
        return [document]
    names, rows = document.get("columns"), document.get("data")
    is_split = isinstance(names, list) and isinstance(rows, list)
    if is_split and all(isinstance(row, list) and len(row) == len(document["columns"]) for row in document["data"]):
        return [dict(zip(map(str, document["columns"]), row, strict=True)) for row in document["data"]]
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    tables = [name for name, value in lists.items() if isinstance(value[0], dict)]
    if len(tables) > 1:
        raise LexitoneError(f"the document holds several lists of records ({', '.join(tables)}); save one of them")
    if tables:
        return lists[tables[0]]
    if len(lists) == len(values) and len({len(value) for value in values}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        if any(map(names_text, values[0])) or all(map(str.isdigit, document)):
            return [{"index": index} | row for index, row in document.items()]
        return [{name: column[index] for name, column in document.items()} for index in values[0]]
    nested = [value for value in values if isinstance(value, dict)]
    inner = [rows for value in nested if (rows := _table_in(value, names_text)) != [value]]
    if len(inner) == 1 or len(lists) == 1:
        return inner[0] if inner else [{name: each} for name, value in lists.items() for each in value]
    return [document]


@contextmanager
def _parquet_file(stream: IO[bytes]) -> Iterator[Any]:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        yield parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowException as error:
        raise LexitoneError(f"the Parquet file is truncated or damaged ({error})") from None


def parquet_columns(stream: IO[bytes]) -> list[str]:
    with _parquet_file(stream) as file:
        return list(file.schema_arrow.names)


def parquet_records(
    stream: IO[bytes], columns: Sequence[str] | None = None, part: int = 0, parts: int = 1
) -> Iterator[Record]:
    """The records of every `parts`-th row group, from the one numbered `part`."""
    with _parquet_file(stream) as file:
        for group in range(part, file.num_row_groups, parts):
            for batch in file.iter_batches(PARQUET_BATCH_ROWS, [group], columns, use_threads=False):
                yield from batch.to_pylist()
