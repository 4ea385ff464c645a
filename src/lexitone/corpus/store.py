"""Articles on disk: Zstandard-compressed JSON Lines of `id`, `title` and `paragraphs`, each a [text, is block] pair."""

import io
from collections.abc import Iterable, Iterator

import orjson
import zstandard

from lexitone.corpus.article import Article, Keyed, article_key
from lexitone.io.files import PathLike
from lexitone.text.spans import Paragraph


def write_articles(articles: Iterable[Article], path: PathLike) -> None:
    with zstandard.open(path, "wb", zstandard.ZstdCompressor(level=1, write_checksum=True)) as file:
        for article in articles:
            record = {"id": article.id, "title": article.title, "paragraphs": list(map(tuple, article.paragraphs))}
            file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def read_articles(path: PathLike) -> Iterator[Article]:
    with io.BufferedReader(zstandard.open(path, "rb"), 1 << 20) as file:
        for line in file:
            record = orjson.loads(line)
            yield Article(record["id"], record["title"], list(map(Paragraph._make, record["paragraphs"])))


def keyed_articles(path: PathLike) -> Iterator[Keyed]:
    """A key only splits the articles into halves, so a new seed need not cost a new count."""
    return (Keyed(article_key(each.title, 0), each.paragraphs) for each in read_articles(path))
