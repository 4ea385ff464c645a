"""Documents as a table of texts."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lexitone.io.documents.readers import Unread, read_documents
from lexitone.io.finding import common_folder
from lexitone.io.lines import require_encoding
from lexitone.io.records import Record
from lexitone.io.text_columns import DOCUMENT_COLUMNS
from lexitone.io.texts import Texts
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.sentence_model import UNKNOWN_WORD


def is_english_word(word: str) -> bool:
    return shipped_model(fast=True).model.familiarity(word) != UNKNOWN_WORD


def document_texts(
    paths: Sequence[str], tell: Callable[[Unread], None], encoding: str | None = None, root: str | None = None
) -> Texts:
    """What cannot be read goes to `tell`. `folder` is counted from the `root`."""
    require_encoding(encoding)
    top = Path(root or common_folder(paths)).resolve()

    done = {"files": 0, "rows": 0}

    def records() -> Iterator[Record]:
        for done["files"], path in enumerate(paths, 1):
            for found in read_documents(path, encoding, is_english_word):
                if isinstance(found, Unread):
                    tell(found)
                    continue
                name, document = found
                done["rows"] += 1
                # An archive that is given alone stands for the root.
                start = Path(path).resolve() if not root and len(paths) == 1 and name != path else top
                folder = Path(os.path.relpath(Path(name).absolute().parent, start)).as_posix()
                about = document.title, document.author, document.date, document.source
                cells = (
                    name,
                    start.name if folder == "." else folder,
                    *(" ".join(str(each or "").split()) or None for each in about),
                )
                yield dict(zip(DOCUMENT_COLUMNS, cells, strict=True)) | {"text": document.text}

    return Texts(
        [*DOCUMENT_COLUMNS, "text"],
        "text",
        records(),
        expected_rows=lambda: done["rows"] * len(paths) // done["files"] if len(paths) > 1 else None,
    )
