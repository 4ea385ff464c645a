"""Real quotations for each word of the lexicon."""

from collections.abc import Iterable, Sequence

from lexitone.corpus.tokens import span_finder
from lexitone.text.language import Language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, Paragraph, displayed
from lexitone.text.words import lower, segmenter, words_and_ends

PER_WORD = 2
LENGTHS = range(20, 201)


def _counted_words(sentence: str, language: Language) -> list[str]:
    """Without names, so that "Bush" is no example of "bush"."""
    found = words_and_ends(segmenter(language.segmenter)(sentence), language)
    kept = (word for word in found if language.capitalised_nouns or not word[:1].isupper() or word[:2] in ("I", "I'"))
    return [lower(word, language) for word in kept if word != "."]


def quoted_examples(
    articles: Iterable[tuple[str, Sequence[Paragraph]]], language: Language, method: str
) -> list[tuple[str, str, str]]:
    """(word, text, article) for up to two quoted sentences a word, each from another article."""
    find_spans = span_finder(language, method)
    found: dict[str, dict[str, str]] = {}
    for title, paragraphs in articles:
        for kind, text in find_spans(paragraphs):
            for sentence in sentences(text) if kind in (Kind.INLINE, Kind.BLOCK) else ():
                for word in _counted_words(sentence, language) if len(sentence) in LENGTHS else ():
                    if len(by_article := found.setdefault(word, {})) < PER_WORD:
                        by_article.setdefault(title, displayed(sentence))
    return [(word, text, title) for word in sorted(found) for title, text in found[word].items()]
