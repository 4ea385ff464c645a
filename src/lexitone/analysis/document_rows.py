"""Documents as a table of texts."""

from collections.abc import Callable, Iterable, Iterator

from lexitone.io.documents import read_documents
from lexitone.io.records import Record
from lexitone.io.texts import Texts


def document_texts(paths: Iterable[str], unreadable: Callable[[str], None], encoding: str | None = None) -> Texts:
    """`unreadable` is told of each file that cannot be read, with the cause."""

    def records() -> Iterator[Record]:
        for document in read_documents(paths, encoding):
            if document.problem:
                unreadable(document.problem)
            else:
                yield {"file": document.name, "text": document.text}

    return Texts(["file", "text"], "text", records())
