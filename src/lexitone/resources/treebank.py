"""The Stanford Sentiment Treebank's trees."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.streams import decompressed, members, naming

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}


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


def words_of(tree: Any) -> list[str]:
    return [BRACKETS.get(word, word).replace("\\", "") for word in tree.leaves()]


def _lines(data: bytes) -> Iterator[str]:
    return (line for line in data.decode().split("\n") if line.strip())
