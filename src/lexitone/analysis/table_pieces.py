"""A table in pieces that separate jobs score. A piece is JSON Lines, under a first line that names its columns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

from lexitone.io.files import PathLike, replacing
from lexitone.io.output import write_rows
from lexitone.io.records import Record
from lexitone.io.texts import Texts
from lexitone.scoring.scores import COLUMNS


def write_shard(columns: Sequence[str], text_column: str, records: Iterable[Record], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for record in chain([{"columns": list(columns), "text_column": text_column}], records):
            print(json.dumps(record, default=str), file=file)


def _lines(path: PathLike) -> Iterator[Record]:
    with Path(path).open("rb") as file:
        yield from map(json.loads, file)


def read_shards(paths: Sequence[PathLike]) -> Texts:
    """One table, even if the shards come from files with different columns. The text takes its first name."""
    headers = [next(_lines(path)) for path in paths]
    text = headers[0]["text_column"]

    def renamed(header: Record) -> dict[str, str]:
        own = header["text_column"]
        return {name: text if name == own else f"input_{name}" if name == text else name for name in header["columns"]}

    def records() -> Iterator[Record]:
        for path, header in zip(paths, headers, strict=True):
            names = renamed(header)
            for record in islice(_lines(path), 1, None):
                yield {names[name]: value for name, value in record.items()}

    columns = dict.fromkeys(name for header in headers for name in renamed(header).values())
    return Texts(sorted(columns, key=lambda name: name in COLUMNS), text, records())


def split_table(texts: Texts, rows: int, folder: Path) -> None:
    for number in count():
        first = list(islice(texts.records, 1))
        if not first and number:
            return
        shard = chain(first, islice(texts.records, rows - 1))
        write_shard(texts.columns, texts.text_column, shard, folder / f"{number:06}.jsonl")


def write_table(columns: Sequence[str], records: Iterable[Record], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
        write_rows(columns, records, "tsv", file)
