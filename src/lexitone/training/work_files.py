"""The files that the context model's rules hand to one another."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import orjson

from lexitone.io.files import PathLike, replacing
from lexitone.resources.labelled_sets import Labelled
from lexitone.training.passages import Origin, Passage


def write_records(records: Iterable[Mapping[str, Any]], path: PathLike) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(orjson.dumps(record, default=list, option=orjson.OPT_APPEND_NEWLINE) for record in records)


def read_records(path: PathLike) -> list[dict[str, Any]]:
    with Path(path).open("rb") as file:
        return list(map(orjson.loads, file))


def read_labelled(path: PathLike) -> list[Labelled]:
    return [Labelled(**record) for record in read_records(path)]


def read_sets(paths: Sequence[PathLike]) -> dict[str, list[Labelled]]:
    return {Path(path).stem: read_labelled(path) for path in paths}


def read_passages(path: PathLike) -> list[Passage]:
    return [Passage(record["text"], Origin(record["origin"])) for record in read_records(path)]
