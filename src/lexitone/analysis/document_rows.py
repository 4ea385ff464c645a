"""Documents as a table of texts."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lexitone.io.documents import read_documents
from lexitone.io.finding import common_folder
from lexitone.io.records import Record
from lexitone.io.texts import Texts


def document_texts(
    paths: Sequence[str], unreadable: Callable[[str], None], encoding: str | None = None, root: str | None = None
) -> Texts:
    """`unreadable` is told of each file that cannot be read, with the cause. `folder` is counted from the `root`."""
    top = Path(root or common_folder(paths)).resolve()

    def records() -> Iterator[Record]:
        for path in paths:
            for document in read_documents([path], encoding):
                if document.problem:
                    unreadable(document.problem)
                    continue
                # An archive that is given alone stands for the root.
                start = Path(path).resolve() if len(paths) == 1 and document.name != path else top
                folder = Path(os.path.relpath(Path(document.name).absolute().parent, start)).as_posix()
                yield {"file": document.name, "folder": start.name if folder == "." else folder, "text": document.text}

    return Texts(["file", "folder", "text"], "text", records())
