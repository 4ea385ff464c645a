"""Readers for the benchmarks of sentences and phrases."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.streams import decompressed, members, naming
from lexitone.tables import read_lines

SHORT_PHRASE = re.compile(r">\s*([A-Za-z'-]+(?: [A-Za-z'-]+){1,3})[ .!]*<")


def read_labelled_sentences(name: str, path: Path) -> list[tuple[str, bool]]:
    """Each sentence of Pang & Lee's set or of a CheckThat file, and whether it is subjective."""
    if name == "pang_lee":
        files = (("plot.tok.gt9.5000", False), ("quote.tok.gt9.5000", True))
        return [(line.strip(), subjective) for file, subjective in files for line in read_lines(path / file)]
    rows = [line.split("\t") for line in read_lines(path)]
    labelled = [(row[1], row[2] == "SUBJ") for row in rows if len(row) > 2 and row[2] in ("SUBJ", "OBJ")]
    if len({label for _, label in labelled}) < 2:
        raise LexitoneError(f"{path}: expected tab-separated rows of an id, a sentence, and SUBJ or OBJ")
    return labelled


def read_pros_cons(folder: Path) -> dict[str, float]:
    """Short phrases that reviewers wrote under "Pros" (1) or "Cons" (-1), but not under both."""
    pros, cons = (
        {" ".join(text.lower().split()) for line in read_lines(folder / name) for text in SHORT_PHRASE.findall(line)}
        for name in ("IntegratedPros.txt", "IntegratedCons.txt")
    )
    return dict.fromkeys(pros - cons, 1.0) | dict.fromkeys(cons - pros, -1.0)


def read_treebank(path: Path) -> dict[str, list[Any]]:
    """The trees of the train, dev and test splits. Every node is labelled 0 to 4."""
    from nltk import Tree

    with naming(path), path.open("rb") as file:
        splits = {
            # A no-break space inside a token, as in "8 1/2", must not split it.
            PurePosixPath(name).stem: [
                Tree.fromstring(line, leaf_pattern=r"[^ ()]+") for line in _lines(content.read())
            ]
            for name, _, content in members(*decompressed(file))
        }
    if not {"train", "dev", "test"} <= splits.keys():
        raise LexitoneError(f"{path}: expected train.txt, dev.txt and test.txt")
    return splits


def read_treebank_words(path: Path) -> dict[str, float]:
    """The ratings of the single words in the training split."""
    leaves = (leaf for tree in read_treebank(path)["train"] for leaf in tree.subtrees(lambda node: node.height() == 2))
    return {leaf[0].lower(): int(leaf.label()) / 2 - 1 for leaf in leaves if leaf[0].replace("-", "").isalpha()}


def _lines(data: bytes) -> Iterator[str]:
    return (line for line in data.decode().split("\n") if line.strip())
