"""The table in a file of JSON or JSON Lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from lexitone.errors import LexitoneError
from lexitone.io.headings import names_text
from lexitone.io.lines import text_lines
from lexitone.io.records import MAX_DOCUMENT_BYTES, Record, json_values
from lexitone.io.table_rows import Table

JSON_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"[^"]*"\s*[,\]]')


def json_table(stream: IO[bytes], fields: Sequence[str]) -> Table:
    """Where the path to one of the `fields` leads through a list, each of its items is a row."""
    start, path = stream.tell(), fields[0].split(".") if fields else []
    lists: set[str] = set()

    def records() -> Iterator[Record]:
        stream.seek(start)
        values = (value for _, value in json_values(text_lines(stream, limit=MAX_DOCUMENT_BYTES)))
        first = list(islice(values, 2))
        if len(first) == 1 and isinstance(first[0], dict) and not (path[1:] and path[0] in first[0]):
            if not path:
                _require_one_text(first[0])
            first = [_table_in(first[0])]
        for value in chain(first, values):
            for record in value if isinstance(value, list) else [value]:
                yield from _unfolded(record if isinstance(record, dict) else {"text": record}, path, 0, lists)

    # A field may first appear in the last record, and the output's header must already have it.
    columns = list({name: None for record in records() for name in record})
    aliases = {f"{each}.{name}": name for each in lists for name in columns}
    deepest = max(lists, key=len, default="")
    aliases |= {field: field.removeprefix(f"{deepest}.") for field in fields if deepest}
    return Table(columns, records(), aliases)


def _unfolded(record: Record, path: Sequence[str], start: int, lists: set[str]) -> Iterator[Record]:
    """An item keeps its fields' names, and gains the plain fields of what holds it. `lists` gains each list's path."""
    inner: Any = record
    for end, name in enumerate(path[start:-1], start + 1):
        if isinstance(inner := inner.get(name) if isinstance(inner, dict) else None, list):
            lists.add(".".join(path[:end]))
            plain = {key: value for key, value in record.items() if not isinstance(value, list | dict)}
            items = [each for each in inner if isinstance(each, dict)]
            own = {key for item in items for key in item} | {path[-1]}
            outer = {f"parent_{key}" if key in own else key: value for key, value in plain.items()}
            for item in items:
                yield from _unfolded(outer | item, path, end, lists)
            return
    yield record


def _require_one_text(document: Record) -> None:
    """A service's "message": "Success" beside its rows looks just like a post beside its comments."""
    own = [name for name, value in document.items() if isinstance(value, str) and names_text(name)]
    lists = {name: rows[0] for name, rows in document.items() if isinstance(rows, list) and rows}
    inner = [f"{name}.{key}" for name, row in lists.items() if isinstance(row, dict) for key in row if names_text(key)]
    if own and inner:
        raise LexitoneError(f"the text may be in '{own[0]}' or in '{inner[0]}'; name one with --column")


def _table_in(document: Record) -> list[Any]:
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
    tables = [name for name in tables if any(map(names_text, lists[name][0]))] or tables
    if len(tables) > 1:
        example = f"{tables[0]}.{next(iter(lists[tables[0]][0]), 'text')}"
        raise LexitoneError(
            f"the document holds several lists ({', '.join(tables)}); name a field, as in --column {example}"
        )
    if tables:
        return lists[tables[0]]
    if len(lists) == len(values) and len({len(value) for value in values}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        if any(map(names_text, values[0])) or all(map(str.isdigit, document)):
            return [{"index": index} | row for index, row in document.items()]
        return [{name: column[index] for name, column in document.items()} for index in values[0]]
    nested = [value for value in values if isinstance(value, dict)]
    inner = [rows for value in nested if (rows := _table_in(value)) != [value]]
    if len(inner) == 1 or len(lists) == 1:
        return inner[0] if inner else [{name: each} for name, value in lists.items() for each in value]
    return [document]
