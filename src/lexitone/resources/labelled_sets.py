"""A reader for each set of labelled sentences in the catalogue."""

import csv
import difflib
import hashlib
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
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
MARK_SIGNS = {"-": -1, "=": 0, "+": 1}
# The labelling guide's grades as chances: of the three tones for polarity -3 to 0, and of opinion.
GRADE_TONES = ((0.98, 0.02, 0.0), (0.93, 0.06, 0.01), (0.65, 0.32, 0.03), (0.07, 0.86, 0.07))
GRADE_OPINIONS = (0.03, 0.25, 0.72, 0.96)


class Mark(NamedTuple):
    start: int
    end: int
    kind: str  # "!" for a loaded word; or a target, by the sign of the tone towards it.


class Labelled(NamedTuple):
    text: str
    polarity: float | None = None  # From -1 to 1.
    subjective: bool | None = None
    votes: Sequence[float] | None = None  # The shares of raters who said negative, neutral and positive.
    language: str = ""
    split: str = "test"
    opinion: float | None = None  # The chance that it is subjective, where the label is a grade.
    marks: Sequence[Mark] = ()
    is_fully_marked: bool = False  # Then a word with no mark is no target, and is not loaded.
    original: str = ""  # The same for all translations of one sentence.

    @property
    def is_model_labelled(self) -> bool:
        return self.votes is not None and self.opinion is not None


def _csv_rows(path: Path, **dialect: Any) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def tab_rows(path: Path) -> Iterator[dict[str, str]]:
    """A tab-separated table with a header and no quoting, which may be compressed."""
    header, *rows = (line.split("\t") for line in read_lines(path) if line)
    return (dict(zip(header, row, strict=False)) for row in rows)


def graded(text: str, row: Mapping[str, str]) -> Labelled:
    grade, opinion = int(row["polarity"]), GRADE_OPINIONS[int(row["subjectivity"])]
    tones = GRADE_TONES[3 - abs(grade)][:: -1 if grade > 0 else 1]
    return Labelled(text, grade / 3, votes=tones, opinion=opinion, language=row.get("language", ""), split="train")


def _training_rows(path: Path) -> Iterator[dict[str, str]]:
    return (row for row in tab_rows(path) if row.get("split", "train") in ("train", "all"))


def read_graded(path: Path, mixed_sources: Sequence[str]) -> Iterator[Labelled]:
    """The file names no language. Its sources are English, but for the `mixed_sources`."""
    for row in tab_rows(path):
        yield graded(row["text"], row)._replace(language="und" if row["source"] in mixed_sources else "en")


def read_open_table(path: Path, has_polarity: bool = False) -> Iterator[Labelled]:
    for row in _training_rows(path):
        polarity = int(row["label"]) if has_polarity else None
        yield Labelled(row["text"], polarity, language=row["language"], split="train", original=row.get("id", ""))


def read_clothing_reviews(path: Path) -> Iterator[Labelled]:
    """The reviews and their titles, without labels: the stars are for whole reviews."""
    kept = (row for row in tab_rows(path) if not is_held_out_review(row["text"]))
    return (Labelled(text, language="en", split="train") for row in kept for text in (row["text"], row["title"]))


def is_held_out_review(text: str) -> bool:
    """A fixed fifth of the clothing reviews, from which nothing may learn."""
    return hashlib.sha256(f"0 {text}".encode()).digest()[0] % 5 == 0


def read_targets(path: Path, splits: Mapping[str, str], column: str = "target") -> Iterator[Labelled]:
    """One row for each sentence, with all its targets. `splits` says which are read, and what each serves as."""
    found: dict[tuple[str, ...], list[Mark]] = {}
    for row in tab_rows(path):
        if row["split"] in splits and (start := row["text"].find(row[column])) >= 0:
            mark = Mark(start, start + len(row[column]), list(MARK_SIGNS)[int(row["label"]) + 1])
            found.setdefault((row["text"], row.get("language", ""), splits[row["split"]]), []).append(mark)
    return (Labelled(text, marks=marks, language=code, split=split) for (text, code, split), marks in found.items())


def read_biased_spans(path: Path) -> Iterator[Labelled]:
    for row in tab_rows(path):
        spans = re.findall(r"(\d+):(\d+)", row.get("spans", ""))
        yield Labelled(row["text"], marks=[Mark(int(start), int(end), "!") for start, end in spans])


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
            yield Labelled(row["text"], positive - negative or None)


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
        ends = list(accumulate(len(word) + 1 for word in before))
        words = [Mark(ends[at] - len(before[at]) - 1, ends[at] - 1, "!") for at in changed if before[at].isalpha()]
        if row["language"] == language and 0 < len(words) <= MAX_EDITED_WORDS:
            yield Labelled(" ".join(before), marks=words, language=row["language"])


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
