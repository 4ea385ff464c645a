"""A reader for each set of labelled sentences in the catalogue."""

import csv
import difflib
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from lexitone.errors import LexitoneError
from lexitone.io.lines import read_lines
from lexitone.resources.treebank import read_treebank, words_of

SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
# GoEmotions numbers its emotions, and its authors group them so. The rest are ambiguous or neutral.
POSITIVE_EMOTIONS = {0, 1, 4, 5, 8, 13, 15, 17, 18, 20, 21, 23}
NEGATIVE_EMOTIONS = {2, 3, 9, 10, 11, 12, 14, 16, 19, 24, 25}
MAX_EDITED_WORDS = 4


class Labelled(NamedTuple):
    text: str
    polarity: float | None = None  # From -1 to 1.
    subjective: bool | None = None
    votes: Sequence[float] | None = None  # The shares of raters who said negative, neutral and positive.
    loaded: Sequence[int] | None = None  # Which of the text's words, as cut by spaces, an editor changed.
    is_emotional: bool = False
    language: str = ""
    split: str = "test"


def _csv_rows(path: Path, **dialect: Any) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def read_pang_lee(folder: Path) -> Iterator[Labelled]:
    for name, subjective in (("plot.tok.gt9.5000", False), ("quote.tok.gt9.5000", True)):
        lines = (folder / name).read_bytes().decode("cp1252", "replace").strip().split("\n")
        yield from (Labelled(line.strip(), subjective=subjective, language="en") for line in lines)


def read_checkthat(path: Path) -> list[Labelled]:
    rows = [line.split("\t") for line in read_lines(path)]
    labelled = [Labelled(row[1], subjective=row[2] == "SUBJ") for row in rows if row[2:3] in (["SUBJ"], ["OBJ"])]
    if len({each.subjective for each in labelled}) < 2:
        raise LexitoneError(f"{path}: expected tab-separated rows of an id, a sentence, and SUBJ or OBJ")
    return labelled


def read_labelled_table(path: Path, score: str) -> Iterator[Labelled]:
    """Tab-separated `text`, `label`, `split` and perhaps `language`, with no quoting."""
    for row in _csv_rows(path, delimiter="\t", quoting=csv.QUOTE_NONE):
        labelled = Labelled(row["text"], language=row.get("language", ""), split=row["split"])
        label = int(row["label"])
        yield labelled._replace(polarity=label) if score == "polarity" else labelled._replace(subjective=bool(label))


def read_treebank_sentences(path: Path) -> Iterator[Labelled]:
    """Whole sentences, in three classes."""
    for split, trees in read_treebank(path).items():
        for tree in trees:
            label = int(tree.label())
            yield Labelled(" ".join(words_of(tree)), (label > 2) - (label < 2), split=split)


def read_dynasent(path: Path) -> Iterator[Labelled]:
    for record in map(json.loads, read_lines(path)):
        votes = [len(record["label_distribution"][name]) for name in SIGNS]
        if record["gold_label"] in SIGNS:
            yield Labelled(record["sentence"], SIGNS[record["gold_label"]], votes=[each / sum(votes) for each in votes])


def read_goemotions(path: Path) -> Iterator[Labelled]:
    """No emotion is not quite no polarity, so such a comment gets no label here."""
    for row in _csv_rows(path, delimiter="\t", fieldnames=["text", "emotions", "id"]):
        emotions = set(map(int, row["emotions"].split(",")))
        positive, negative = bool(emotions & POSITIVE_EMOTIONS), bool(emotions & NEGATIVE_EMOTIONS)
        if not (positive and negative):
            yield Labelled(row["text"], positive - negative or None, is_emotional=positive or negative)


def read_cebab(path: Path) -> Iterator[Labelled]:
    with zipfile.ZipFile(path) as archive:
        for record in json.loads(archive.read("CEBaB-v1.1/train_inclusive.json")):
            stars = record["review_label_distribution"]
            yield Labelled(record["description"], (fmean(map(int, stars), stars.values()) - 3) / 2, subjective=True)


def read_emobank(path: Path) -> Iterator[Labelled]:
    # Its ratings run from 1 to 5, but hardly leave 2 to 4.
    rows = (row for row in _csv_rows(path) if row["split"] == "train")
    return (Labelled(row["text"], max(-1.0, min(1.0, (float(row["V"]) - 3) / 0.8))) for row in rows)


def read_poem(path: Path) -> Iterator[Labelled]:
    rows = (line.split("\t") for line in read_lines(path))
    return (Labelled(text, int(label)) for _, text, label in rows if label != "2")  # 2 means mixed.


def read_nusax(path: Path) -> Iterator[Labelled]:
    return (Labelled(row["text"], SIGNS[row["label"]]) for row in _csv_rows(path))


def read_newssd(path: Path) -> Iterator[Labelled]:
    return (Labelled(row["Sentence"].strip(), subjective=row["Label"] == "SUBJ") for row in _csv_rows(path))


def read_neutralising_edits(path: Path, language: str) -> Iterator[Labelled]:
    """Each sentence before its edit, with the words that went. A rewrite of many words shows too little."""
    for row in _csv_rows(path, delimiter="\t", quoting=csv.QUOTE_NONE):
        before, after = row["before"].split(), row["after"].split()
        steps = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        changed = [at for kind, start, end, _, _ in steps if kind != "equal" for at in range(start, end)]
        words = [at for at in changed if before[at].isalpha()]
        if row["language"] == language and 0 < len(words) <= MAX_EDITED_WORDS:
            yield Labelled(" ".join(before), loaded=words, language=row["language"])


def read_sentences(path: Path, entry: Mapping[str, Any]) -> list[Labelled]:
    """The sentences, by the reader that the catalogue's entry names."""
    rows = globals()[f"read_{entry['reader']}"](path, **entry["options"])
    return [row._replace(language=row.language or entry["language"]) for row in rows]


def read_test_sentences(sets: Iterable[tuple[Path, Mapping[str, Any]]], language: str) -> dict[str, list[Labelled]]:
    """Each set's test rows in one language, under its name, if it has any."""
    rows = {entry["name"]: read_sentences(path, entry) for path, entry in sets}
    tests = {
        name: [row for row in each if (row.language, row.split) == (language, "test")] for name, each in rows.items()
    }
    return {name: each for name, each in tests.items() if each}
