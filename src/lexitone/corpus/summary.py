"""Add up what the shards kept and dropped."""

from collections import Counter
from collections.abc import Iterable

from lexitone.errors import LexitoneError
from lexitone.files import PathLike, read_json

TELLING_WORDS = 30


def add_up(paths: Iterable[PathLike]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for path in paths:
        total.update(read_json(path))
    return dict(sorted(total.items()))


def language_warning(words: list[str], language: str) -> str:
    """English is the default, so it is what a forgotten `language` leaves. `words` are the most frequent ones."""
    if language != "en" or len(words) < TELLING_WORDS or "the" in words:
        return ""
    return f"The corpus was read as English, but its commonest words are {', '.join(words[:4])}. Set `language`."


def require_articles(articles: dict[str, int], corpus: str) -> None:
    if not articles.get("kept"):
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in articles.items() if count)
        raise LexitoneError(f"{corpus}: no article is left to count" + (f" ({reasons})" if reasons else ""))
