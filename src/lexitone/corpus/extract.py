"""From corpus files to sampled articles."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexitone.corpus.article import Article, Drops, Page, in_sample
from lexitone.corpus.html import html_paragraphs, soup_paragraphs
from lexitone.corpus.pages import file_pages
from lexitone.corpus.plain import text_paragraphs, wikiextractor_paragraphs
from lexitone.corpus.store import read_articles, write_articles
from lexitone.corpus.wikitext import wikitext_paragraphs
from lexitone.errors import LexitoneError
from lexitone.files import PathLike, replacing
from lexitone.progress import Progress
from lexitone.text.language import Language
from lexitone.text.spans import Paragraph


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
        for page in pages:
            if not in_sample(page.title, self.sample, self.seed):
                self.drops.add("not in the sample")
                continue
            try:
                paragraphs = self._paragraphs(page)
            except (LexitoneError, ValueError) as error:
                self.drops.broken(f"{page.title}: {error}")
                continue
            if paragraphs:
                yield Article(page.title, paragraphs, page.version)
            else:
                self.drops.add("no prose")

    def _paragraphs(self, page: Page) -> list[Paragraph]:
        if isinstance(page.body, bytes):
            return soup_paragraphs(page.body) if self.method == "thesis" else html_paragraphs(page.body)
        if page.markup == "wikitext":
            return wikitext_paragraphs(page.body, self.language, page.hidden_namespaces)
        if page.markup == "wikiextractor":
            return wikiextractor_paragraphs(page.title, page.body, self.wikiextractor_straight_marks)
        return text_paragraphs(page.body)


def extract_shard(
    extractor: Extractor, files: list[str], part: int, parts: int, one_of_many: bool, target: PathLike
) -> dict[str, int]:
    """Store a shard's articles. Returns the number kept, and the number dropped for each reason."""
    progress = Progress(f"reading {Path(files[0]).name} (part {part + 1} of {parts})", "articles")
    versions = array("q")  # Row, page id and revision of each article that has them.

    def articles() -> Iterator[Article]:
        for file in files:
            for article in extractor.articles(file_pages(Path(file), extractor.drops, part, parts, one_of_many)):
                if article.version:
                    versions.extend((progress.done, *article.version))
                progress.advance()
                yield article

    write_articles(articles(), target)
    superseded = _superseded_rows(np.array(versions, np.int64).reshape(-1, 3))
    if superseded:
        with replacing(target) as scratch:
            write_articles((item for row, item in enumerate(read_articles(target)) if row not in superseded), scratch)
        extractor.drops.reasons["older version"] = len(superseded)
    return {"kept": progress.done - len(superseded), **extractor.drops.reasons}


def _superseded_rows(versions: np.ndarray) -> set[int]:
    row, page, _ = versions[np.lexsort((versions[:, 2], versions[:, 1]))].T
    return set(row[:-1][page[:-1] == page[1:]].tolist())
