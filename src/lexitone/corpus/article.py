"""The documents that every reader yields."""

import hashlib
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexitone.errors import printable
from lexitone.text.spans import Paragraph

MAX_PAGE_BYTES = 32 << 20


class Version(NamedTuple):
    page: int
    revision: int


class Page(NamedTuple):
    """An article whose markup is not parsed yet, so that sampling can skip it cheaply."""

    title: str
    markup: Literal["html", "wikitext", "text", "wikiextractor"]
    body: str | bytes
    version: Version | None = None  # Where the dump gives it.
    may_repeat: bool = False  # Enterprise snapshots hold some pages in several versions.
    hidden_namespaces: tuple[str, ...] = ()  # The dump's own names for files and categories.


class Article(NamedTuple):
    """Titles can repeat, as when a corpus has a page from several years."""

    id: str  # The wiki's "page:revision", or else a digest of the text.
    title: str
    paragraphs: list[Paragraph]


def article_id(page: Page, paragraphs: list[Paragraph]) -> str:
    if page.version:
        return f"{page.version.page}:{page.version.revision}"
    text = "\n".join(paragraph.text for paragraph in paragraphs)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@dataclass
class Drops:
    """What was left out, by reason."""

    reasons: Counter[str] = field(default_factory=Counter)
    templates: Counter[str] = field(default_factory=Counter)  # Unknown ones that held long text.

    def add(self, reason: str) -> None:
        self.reasons[reason] += 1

    def broken(self, detail: object) -> None:
        self.add("broken")
        print(printable(f"skipped a broken article: {detail}"), file=sys.stderr)


def article_key(title: str, seed: int, purpose: str = "") -> int:
    """A seeded random 64-bit number. It follows the title, so that two versions of a page fall on the same side."""
    return int.from_bytes(hashlib.blake2b(f"{seed}\n{purpose}\n{title}".encode(), digest_size=8).digest())


def in_sample(title: str, share: float, seed: int, purpose: str = "sample") -> bool:
    return share >= 1 or article_key(title, seed, purpose) < share * 2**64


class Keyed(NamedTuple):
    """An article's paragraphs, with its random number."""

    key: int
    paragraphs: Sequence[Paragraph]
