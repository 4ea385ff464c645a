"""The spaCy pipeline for a user's texts."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from spacy.language import Language as Pipeline
from spacy.tokens import Doc

from lexitone.analysis.phrases import load_parser, sentence_pieces
from lexitone.errors import LexitoneError
from lexitone.resources.cache import fetch
from lexitone.resources.catalogue import Role, Shelf, with_role
from lexitone.scoring.scorer import Scorer
from lexitone.text.guess import likeliest_language

LANGUAGE_SAMPLE_TEXTS = 200


def parser_for(name: str | None, language: str, lemmas: bool = False) -> Pipeline:
    """The named pipeline, or the catalogue's for the language, which is downloaded on first use."""
    if name:
        return load_parser(name, lemmas)
    if not (listed := with_role(Role.PIPELINE, language)):
        raise LexitoneError(f"name a spaCy pipeline for the language '{language}' with --parser")
    return load_parser(fetch(Shelf().request(listed[0])), lemmas)


def parsed_sentences(texts: Iterable[str], parser: str | None, model: Scorer) -> Iterator[tuple[Doc, int]]:
    """Each sentence, with the number of its text. The first texts show which language's parser is needed."""
    texts = iter(texts)
    first = list(islice(texts, LANGUAGE_SAMPLE_TEXTS))
    model.model.require_readable(first)
    language = likeliest_language(" ".join(text[:1000] for text in first)) or model.model.language.code
    numbered = ((piece, number) for number, text in enumerate(chain(first, texts)) for piece in sentence_pieces([text]))
    return parser_for(parser, language, lemmas=True).pipe(numbered, as_tuples=True, batch_size=200)
