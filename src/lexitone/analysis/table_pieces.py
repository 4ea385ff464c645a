"""A table in pieces that separate jobs score. A piece is JSON Lines, under a first line that names its columns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.cells import heading_key
from lexitone.io.file_kinds import FileKind, file_kind
from lexitone.io.files import PathLike, replacing
from lexitone.io.output import write_rows
from lexitone.io.records import Record
from lexitone.io.table_rows import unique_name
from lexitone.io.texts import Layout, Texts, open_texts
from lexitone.scoring.scores import COLUMNS


def write_shard(columns: Sequence[str], text_column: str, records: Iterable[Record], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for record in chain([{"columns": list(columns), "text_column": text_column}], records):
            print(json.dumps(record, default=str), file=file)


def _lines(path: PathLike) -> Iterator[Record]:
    with Path(path).open("rb") as file:
        yield from map(json.loads, file)


def has_rows(paths: Iterable[PathLike]) -> bool:
    return any(list(islice(_lines(path), 1, 2)) for path in paths)


def read_shards(paths: Sequence[PathLike]) -> Texts:
    """One table, even if the shards come from files with different columns. Each takes its first spelling."""
    headers = [next(_lines(path)) for path in paths]
    text, spellings = headers[0]["text_column"], {heading_key(name): name for name in headers[0]["columns"]}

    def renamed(header: Record) -> dict[str, str]:
        names = {header["text_column"]: text}
        for name in header["columns"]:
            alike = name if name in spellings.values() else spellings.setdefault(heading_key(name), name)
            alike = name if alike in header["columns"] else alike
            names.setdefault(name, unique_name(f"input_{name}" if alike == text else alike, list(names.values())))
        return {name: names[name] for name in header["columns"]}

    def records() -> Iterator[Record]:
        for path, header in zip(paths, headers, strict=True):
            names = renamed(header)
            for record in islice(_lines(path), 1, None):
                yield {names[name]: value for name, value in record.items()}

    columns = dict.fromkeys(name for header in headers for name in renamed(header).values())
    return Texts(sorted(columns, key=lambda name: name in COLUMNS), text, records())


def split_file(path: str, layout: Layout, rows: int, folder: Path, is_among_tables: bool) -> Sequence[str]:
    """Returns what was chosen for the user. Beside tables, a file of plain lines is a note about them."""
    with open_texts(path, layout) as texts:
        if is_among_tables and file_kind(path) != FileKind.TABLE and texts.columns == ["text"] and not layout.lines:
            raise LexitoneError(f"{path}: this is plain text beside tables; to score it, list it by its name")
        if len(layout.text_columns) > 1:  # `respondent` counts within one file.
            texts.records = (row | {"respondent": f"{folder.name}:{row['respondent']}"} for row in texts.records)
        _split(texts, rows, folder)
    return texts.notes


def _split(texts: Texts, rows: int, folder: Path) -> None:
    for number in count():
        first = list(islice(texts.records, 1))
        if not first and number:
            return
        shard = chain(first, islice(texts.records, rows - 1))
        write_shard(texts.columns, texts.text_column, shard, folder / f"{number:06}.jsonl")


def write_table(columns: Sequence[str], records: Iterable[Record], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
        write_rows(columns, records, "tsv", file)
