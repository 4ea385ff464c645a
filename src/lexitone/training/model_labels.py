"""The project's model-labelled sentences. labelled/README.md describes the files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lexitone.learning.draws import chance_of
from lexitone.resources.labelled_sets import Labelled, Mark, graded, tab_rows

FOLDER = Path(__file__).with_name("labelled")
REAL, REAL_AGAIN = FOLDER / "real.tsv", FOLDER / "real-again.tsv"
WRITTEN = {name: FOLDER / f"{name}.tsv" for name in ("written", "written-kinds", "written-terms")}
MARK = re.compile(r"\{[+=-]|\[\[|\}|\]\]")


def text_hash(text: str) -> str:
    return chance_of(" ".join(text.split())).hex()


def without_marks(marked: str) -> tuple[str, list[Mark]]:
    """The plain text, and where the guide's marks stood in it. A target may hold a loaded word."""
    text, position, opened, marks = "", 0, [], []
    for found in MARK.finditer(marked):
        text, position = text + marked[position : found.start()], found.end()
        if found[0][0] in "{[":
            opened.append((len(text), "!" if found[0] == "[[" else found[0][1]))
        elif opened:
            start, kind = opened.pop()
            marks.append(Mark(start, len(text), kind))
    return text + marked[position:], marks


def read_written(path: Path) -> Iterator[Labelled]:
    """The writers often left a target unmarked in a line that has no other."""
    for row in tab_rows(path):
        text, marks = without_marks(row["text"])
        yield graded(text, row)._replace(marks=marks, is_fully_marked=any(mark.kind != "!" for mark in marks))


def written_in(language: str) -> list[Labelled]:
    return [row for path in WRITTEN.values() for row in read_written(path) if row.language == language]


def read_hashed(path: Path = REAL) -> dict[str, dict[str, str]]:
    return {row["hash"]: row for row in tab_rows(path)}


def marks_of(row: Mapping[str, str]) -> list[Mark]:
    return [Mark(int(start), int(end), kind) for start, end, kind in re.findall(r"(\d+):(\d+)(\S)", row["marks"])]


def with_texts(labels: Mapping[str, Mapping[str, str]], texts: Iterable[str]) -> list[Labelled]:
    """The labels whose texts are among these."""
    found = {key: " ".join(text.split()) for text in texts if (key := text_hash(text)) in labels}
    return [
        graded(found[key], row)._replace(marks=marks_of(row), is_fully_marked=bool(row["marks"]))
        for key, row in labels.items()
        if key in found
    ]
