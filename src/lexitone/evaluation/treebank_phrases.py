"""A noun-phrase benchmark from the Stanford Sentiment Treebank, whose nodes have ratings but no categories."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language as Pipeline
from spacy.tokens import Doc

from lexitone.resources.treebank import words_of

NOUN_PHRASE_WORDS = range(2, 9)
LOOSE_ENDS = ("PUNCT", "CCONJ", "PART")
CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")


def _nodes(tree: Any, start: int = 0) -> Iterator[tuple[int, int, float]]:
    """The extent of every node, and its rating from -1 to 1."""
    yield start, start + len(tree.leaves()), int(tree.label()) / 2 - 1
    for child in tree:
        if not isinstance(child, str):
            yield from _nodes(child, start)
            start += len(child.leaves())


def _text(words: Sequence[str]) -> str:
    return "".join(word if word in CLITICS else f" {word}" for word in words).strip().lower()


def noun_phrase_ratings(trees: Sequence[Any], seen: Sequence[Any], pipeline: Pipeline) -> dict[str, float]:
    """The rated noun phrases of `trees` that occur in none of the `seen` trees."""
    known = set()
    for tree in seen:
        words = words_of(tree)
        known |= {_text(words[start:end]) for start, end, _ in _nodes(tree) if end - start in NOUN_PHRASE_WORDS}
    ratings = {}
    documents = pipeline.pipe(Doc(pipeline.vocab, words=words_of(tree)) for tree in trees)
    for tree, document in zip(trees, documents, strict=True):
        for start, end, rating in _nodes(tree):
            span = document[start:end]
            heads = [token for token in span if not start <= token.head.i < end or token.head == token]
            # The trees are binary, so some nodes are half a list or a bare possessive.
            dangling = span[0].pos_ in LOOSE_ENDS or span[-1].pos_ in LOOSE_ENDS
            if len(heads) == 1 and heads[0].pos_ == "NOUN" and not dangling and len(span) in NOUN_PHRASE_WORDS:
                ratings[_text([token.text for token in span])] = rating
    return {phrase: rating for phrase, rating in ratings.items() if phrase not in known}
