"""How many saved web pages give their story, and little else: python -m benchmarks.web_pages DATA [development]

Every other page by name is for development. A page is clean if it shares four fifths of its word triples with the
expected text, both ways. It is lost if it gives less than half of them, and no message.
"""

import io
import re
import sys
import tarfile
from pathlib import Path

import trafilatura
from bs4 import BeautifulSoup

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content
from lexitone.io.documents.web_page import read_page

CLEAN, LOST = 0.8, 0.5


def triples(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))


def saved_pages(data: Path) -> dict[str, tuple[bytes, str]]:
    """Each page's source, and its expected text."""
    with tarfile.open(data / "documents" / "web-pages.tar.xz") as archive:
        files = {Path(each.name): file.read() for each in archive if (file := archive.extractfile(each))}
    return {
        folder.name: (
            files[folder / "source.html"],
            BeautifulSoup(files[folder / "expected.html"], "lxml", from_encoding="utf-8").get_text(" "),
        )
        for folder in sorted({path.parent for path in files})
    }


def story(source: bytes) -> str | None:
    try:
        return next(read_page(Content(io.BytesIO(source)))).text
    except LexitoneError:
        return None


def shares(found: str | None, expected: str) -> tuple[float, float]:
    """Of the expected triples, and of those found."""
    ours, theirs = triples(found or ""), triples(expected)
    return len(ours & theirs) / len(theirs), len(ours & theirs) / max(len(ours), 1)


def main(data: str, only: str = "") -> None:
    pages = list(saved_pages(Path(data)).items())
    readers = {"Lexitone": story, "trafilatura": lambda source: trafilatura.extract(source, include_comments=False)}
    for half, chosen in {"development": pages[::2], "test": pages[1::2]}.items():
        for reader, read in readers.items() if only in ("", half) else ():
            texts = {name: (read(source), expected) for name, (source, expected) in chosen}
            found = {name: shares(*pair) for name, pair in texts.items()}
            misses = [f"{name} ({pair[0]:.2f}, {pair[1]:.2f})" for name, pair in found.items() if min(pair) < CLEAN]
            lost = sum(kept < LOST and texts[name][0] is not None for name, (kept, _) in found.items())
            print(f"{half}, {reader}: {len(found) - len(misses)} of {len(found)} clean, {lost} lost.", *misses)


if __name__ == "__main__":
    main(*sys.argv[1:])
