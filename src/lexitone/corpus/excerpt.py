"""A seeded random excerpt of the corpus, for the steps that cannot afford all of it."""

from collections.abc import Iterable

from lexitone.corpus.article import Article, article_key

CHARACTERS_PER_WORD = 6


def draw_excerpt(articles: Iterable[Article], words: int, seed: int) -> list[Article]:
    """The first articles in a random order, up to about `words` words. The order they come in does not matter."""
    budget = words * CHARACTERS_PER_WORD
    kept: list[tuple[int, Article]] = []
    last_key, added = 2**64, 0
    for article in articles:
        if (key := article_key(article.title, seed, "excerpt")) <= last_key:
            kept.append((key, article))
            added += _size(article)
            if added > budget:
                kept, added = _within(kept, budget), 0
                last_key = kept[-1][0]
    return [article for _, article in _within(kept, budget)]


def _size(article: Article) -> int:
    return sum(len(text) for text, _ in article.paragraphs)


def _within(keyed: list[tuple[int, Article]], room: int) -> list[tuple[int, Article]]:
    kept = []
    for key, article in sorted(keyed, key=lambda entry: (entry[0], entry[1].paragraphs, entry[1].id)):
        if room >= 0:
            kept.append((key, article))
            room -= _size(article)
    return kept
