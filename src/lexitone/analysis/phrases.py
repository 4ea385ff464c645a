"""Noun phrases from text, with spaCy."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.language import Language as Pipeline

from lexitone.errors import LexitoneError
from lexitone.text.quotes import FOOTNOTE
from lexitone.text.sentences import sentences
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN

PIECE_CHARACTERS = 5000
NO_MARKS = str.maketrans("", "", f'"“”„«»{MARKUP_OPEN}{MARKUP_CLOSE}')
EDGE_PUNCTUATION = " '‘’-–—,;:[]"


def load_parser(name: str | Path, lemmas: bool = False) -> Pipeline:
    try:
        return spacy.load(
            name if Path(name).exists() else str(name), exclude=["ner"] if lemmas else ["ner", "lemmatizer"]
        )
    except OSError:
        raise LexitoneError(f"{name}: spaCy finds no pipeline by this name or in this folder") from None


def sentence_pieces(texts: Iterable[str]) -> Iterator[str]:
    """The parser's memory grows with a text's length, so it gets sentences."""
    for text in texts:
        for sentence in sentences(FOOTNOTE.sub("", text)):
            yield from (sentence[at : at + PIECE_CHARACTERS] for at in range(0, len(sentence), PIECE_CHARACTERS))


def noun_phrases(texts: Iterable[str], parser: Pipeline, min_words: int) -> Counter[str]:
    """How often each noun chunk occurs. Spellings that differ only in case count under the first one."""
    spelling: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for document in parser.pipe(sentence_pieces(texts), batch_size=200):
        for chunk in document.noun_chunks:
            phrase = " ".join(chunk.text.translate(NO_MARKS).split()).strip(EDGE_PUNCTUATION)
            words = sum(any(map(str.isalnum, word)) for word in phrase.split())
            is_pronoun = all(token.pos_ == "PRON" for token in chunk)
            if words >= min_words and phrase.count("(") == phrase.count(")") and not is_pronoun:
                counts[spelling.setdefault(phrase.casefold(), phrase)] += 1
    return counts


def sample_phrases(phrases: Iterable[str], size: int, seed: int) -> list[str]:
    ordered = sorted(phrases)
    return sorted(random.Random(seed).sample(ordered, min(size, len(ordered))))
