"""From corpus files to sampled articles."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexitone.corpus.article import Article, Drops, Page, Version, article_id, in_sample
from lexitone.corpus.html import html_paragraphs, soup_paragraphs
from lexitone.corpus.pages import file_pages
from lexitone.corpus.plain import text_paragraphs, wikiextractor_paragraphs
from lexitone.corpus.store import read_articles, write_articles
from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike, replacing
from lexitone.io.processes import in_processes
from lexitone.io.progress import job_progress
from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.text.language import Language
from lexitone.text.spans import Paragraph

BATCH_BYTES = 4_000_000  # For speed.


@dataclass
class Extractor:
    language: Language
    method: str = "default"
    sample: float = 1.0
    seed: int = 0
    wikiextractor_straight_marks: bool = False

    def __post_init__(self) -> None:
        self.drops = Drops()

    def read(self, paths: Iterable[Path]) -> Iterator[Article]:
        for path in paths:
            yield from self.articles(file_pages(path, self.drops))

    def articles(self, pages: Iterable[Page]) -> Iterator[Article]:
        return filter(None, map(self.article, self.sampled(pages)))

    def sampled(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            if in_sample(page.title, self.sample, self.seed):
                yield page
            else:
                self.drops.add("not in the sample")

    def article(self, page: Page) -> Article | None:
        try:
            paragraphs = self._paragraphs(page)
        except (LexitoneError, ValueError) as error:
            self.drops.broken(f"{page.title}: {error}")
            return None
        if not paragraphs:
            self.drops.add("no prose")
            return None
        return Article(article_id(page, paragraphs), page.title, paragraphs)

    def _paragraphs(self, page: Page) -> list[Paragraph]:
        if isinstance(page.body, bytes):
            return soup_paragraphs(page.body) if self.method == "thesis" else html_paragraphs(page.body)
        if page.markup == "wikitext":
            return wikitext_paragraphs(page.body, self.language, page.hidden_namespaces, self.drops.templates)
        if page.markup == "wikiextractor":
            return wikiextractor_paragraphs(page.title, page.body, self.wikiextractor_straight_marks)
        return text_paragraphs(page.body)


@dataclass
class _Parsed:
    """What a worker hands back for a batch of pages."""

    articles: list[Article]
    versions: list[Version | None]  # Of those that may be repeated.
    drops: Drops


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    batch, size = [], 0
    for page in pages:
        batch.append(page)
        size += len(page.body)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def extract_shard(
    extractor: Extractor, files: list[str], part: int, parts: int, one_of_many: bool, target: PathLike
) -> dict[str, Any]:
    """Store a shard's articles. Returns how many were kept or dropped, the unknown templates, and the titles by id.

    A file that cannot be split is read by one process, which shares the parsing among the job's cores.
    """
    drops, progress = (
        extractor.drops,
        job_progress(f"reading {Path(files[0]).name} ({part + 1} of {parts})", "articles"),
    )
    titles: list[tuple[str, str]] = []
    versions = array("q")  # Row, page id and revision of each article that may be repeated.

    def parse(pages: list[Page]) -> _Parsed:
        worker = replace(extractor)
        found = [(article, page) for page in pages if (article := worker.article(page))]
        repeatable = [page.version if page.may_repeat else None for _, page in found]
        return _Parsed([article for article, _ in found], repeatable, worker.drops)

    def articles() -> Iterator[Article]:
        pages = (page for file in files for page in file_pages(Path(file), drops, part, parts, one_of_many))
        for parsed in in_processes(parse, _batches(extractor.sampled(pages))):
            drops.reasons += parsed.drops.reasons
            drops.templates += parsed.drops.templates
            progress.update(len(parsed.articles))
            for article, version in zip(parsed.articles, parsed.versions, strict=True):
                if version:
                    versions.extend((len(titles), *version))
                titles.append((article.id, article.title))
                yield article

    write_articles(articles(), target)
    superseded = _superseded_rows(np.array(versions, np.int64).reshape(-1, 3))
    if superseded:
        with replacing(target) as scratch:
            write_articles((item for row, item in enumerate(read_articles(target)) if row not in superseded), scratch)
        drops.reasons["older version"] = len(superseded)
    kept = [entry for row, entry in enumerate(titles) if row not in superseded]
    return {"pages": {"kept": len(kept), **drops.reasons}, "templates": drops.templates, "titles": kept}


def _superseded_rows(versions: np.ndarray) -> set[int]:
    row, page, _ = versions[np.lexsort((versions[:, 2], versions[:, 1]))].T
    return set(row[:-1][page[:-1] == page[1:]].tolist())
