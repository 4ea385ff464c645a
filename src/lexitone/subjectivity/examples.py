"""Real quotations for each word and expression."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from lexitone.corpus.tokens import span_finder
from lexitone.learning.draws import chance_of
from lexitone.text.language import Language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, Paragraph, displayed
from lexitone.text.words import lower, segmenter, words_and_ends

PER_WORD, MAX_EXPRESSION_WORDS = 2, 4
SHORTEST, LONGEST = 25, 160  # In characters.


class Example(NamedTuple):
    word: str
    text: str
    article: str


def _terms(sentence: str, language: Language, expressions: Collection[str]) -> set[str]:
    """Without names, so that "Bush" is no example of "bush"."""
    found = words_and_ends(segmenter(language.segmenter)(sentence), language)
    words = [
        lower(word, language)
        if language.capitalised_nouns
        or before == "."
        or not word[:1].isupper()
        or word.lower() in language.capitalised_words
        else "."
        for before, word in zip([".", *found], found, strict=False)
    ]
    sizes = range(2, MAX_EXPRESSION_WORDS + 1) if expressions else ()
    runs = (" ".join(words[at : at + size]) for size in sizes for at in range(len(words)))
    return {*words, *(run for run in runs if run in expressions)} - {"."}


def _clipped(sentence: str, term: str) -> str:
    """Of a long sentence, the words round the term."""
    if len(sentence) <= LONGEST:
        return sentence
    start = min(max(sentence.lower().find(term) - LONGEST // 2, 0), len(sentence) - LONGEST + 2)
    text = sentence[start : (end := start + LONGEST - 2)]
    if start:
        text = "…" + text[text.find(" ", 0, SHORTEST) + 1 :]
    return text if end == len(sentence) else text[: max(text.rfind(" "), len(text) - SHORTEST)] + "…"


def quoted_examples(
    articles: Iterable[tuple[str, Sequence[Paragraph]]],
    language: Language,
    method: str,
    expressions: Collection[str] = (),
) -> Iterator[Example]:
    """Every quoted use, under its term in small letters."""
    find_spans = span_finder(language, method)
    for title, paragraphs in articles:
        for kind, text in find_spans(paragraphs):
            for sentence in map(displayed, sentences(text)) if kind in (Kind.INLINE, Kind.BLOCK) else ():
                yield from (
                    Example(term, _clipped(sentence, term), title) for term in _terms(sentence, language, expressions)
                )


def _demerits(example: Example) -> tuple[object, ...]:
    """A whole sentence is best, and one that has the word in small letters, since a first word may be a name."""
    text = example.text
    return example.word not in text, len(text) < SHORTEST, "…" in text, chance_of(text), example.article


def best_examples(examples: Iterable[Example]) -> list[Example]:
    """Up to two a term, each from another article. The order in which they come does not matter."""
    best: dict[str, list[tuple[tuple[object, ...], Example]]] = {}
    for example in examples:
        held, ranked = best.setdefault(example.word, []), (_demerits(example), example)
        if len(held) < PER_WORD or ranked < held[-1]:
            by_article = {each[1].article: each for each in sorted([*held, ranked], reverse=True)}
            held[:] = sorted(by_article.values())[:PER_WORD]
    return [example for word in sorted(best) for _, example in best[word]]
