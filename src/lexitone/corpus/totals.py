"""Add up what the shards kept and dropped."""

import gzip
from collections import Counter
from collections.abc import Iterable, Mapping

from lexitone.errors import LexitoneError, printable
from lexitone.io.files import PathLike, read_json, replacing

TEMPLATES_SHOWN = 15


def add_up(tallies: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(tally)
    return dict(sorted(total.items()))


def commonest(tally: Mapping[str, int]) -> dict[str, int]:
    return dict(Counter(tally).most_common(TEMPLATES_SHOWN))


def require_articles(articles: dict[str, int], corpus: str) -> None:
    if not articles.get("kept"):
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in articles.items() if count)
        raise LexitoneError(f"{corpus}: no article is left to count" + (f" ({reasons})" if reasons else ""))


def write_article_list(shards: Iterable[PathLike], target: PathLike) -> None:
    """Every article's title and id, so that someone else can gather the same corpus."""
    lines = sorted(f"{printable(title)}\t{id_}\n" for path in shards for id_, title in read_json(path))
    with replacing(target) as scratch:
        scratch.write_bytes(gzip.compress("".join(["title\tid\n", *lines]).encode(errors="replace"), 6, mtime=0))
