"""A list that is kept in a scratch file, for rows that are read twice."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")
MEMORY_BYTES, BLOCK_ITEMS = 20_000_000, 100  # For speed.


class Spool(Generic[Item]):
    """A short one stays in memory. The file has no name, so nothing of it outlives the process."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(MEMORY_BYTES)  # noqa: SIM115
        self.block: list[Item] = []
        self.starts: list[int] = []

    def append(self, item: Item) -> None:
        self.block.append(item)
        if len(self.block) == BLOCK_ITEMS:
            self.starts.append(self.file.seek(0, 2))
            pickle.dump(self.block, self.file)
            self.block = []

    def __len__(self) -> int:
        return BLOCK_ITEMS * len(self.starts) + len(self.block)

    def __iter__(self) -> Iterator[Item]:
        for start in self.starts:
            self.file.seek(start)
            yield from pickle.load(self.file)
        yield from self.block

    def __del__(self) -> None:
        self.file.close()
