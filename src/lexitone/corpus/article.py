"""The documents that every reader yields."""

import hashlib
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexitone.text.spans import Paragraph

MAX_PAGE_BYTES = 32 << 20


class Page(NamedTuple):
    """An article whose markup is not parsed yet, so that sampling can skip it cheaply."""

    title: str
    markup: Literal["html", "wikitext", "text", "wikiextractor"]
    body: str | bytes
    version: tuple[int, int] | None = None  # Page id and revision, where a dump may repeat a page.
    hidden_namespaces: tuple[str, ...] = ()  # The dump's own names for files and categories.


class Article(NamedTuple):
    title: str
    paragraphs: list[Paragraph]
    version: tuple[int, int] | None = None


@dataclass
class Drops:
    """What was left out, by reason."""

    reasons: Counter[str] = field(default_factory=Counter)

    def add(self, reason: str) -> None:
        self.reasons[reason] += 1

    def broken(self, detail: object) -> None:
        self.add("broken")
        print(f"skipped a broken article: {detail}", file=sys.stderr)


def article_key(title: str, seed: int, purpose: str = "") -> int:
    """A seeded random 64-bit number that depends on nothing but the title."""
    return int.from_bytes(hashlib.blake2b(f"{seed}\n{purpose}\n{title}".encode(), digest_size=8).digest())


def in_sample(title: str, share: float, seed: int, purpose: str = "sample") -> bool:
    return share >= 1 or article_key(title, seed, purpose) < share * 2**64
