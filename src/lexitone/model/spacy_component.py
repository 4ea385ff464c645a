"""`nlp.add_pipe("lexitone")` sets `._.subjectivity`, `._.polarity` and `._.coverage` on documents and spans."""

from functools import cache, partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from lexitone.model.scorer import Model, Score

_MODEL_KEY = "lexitone_model"
_load = cache(Model)


def _register_extensions() -> None:
    for name in Score._fields:
        Doc.set_extension(name, default=None, force=True)
        Span.set_extension(name, getter=partial(_span_score, name=name), force=True)


def _span_score(span: Span, name: str) -> Any:
    paths = span.doc.user_data.get(_MODEL_KEY)
    return getattr(_load(*paths).score(span.text), name) if paths else None


class LexitoneComponent:
    """Holds only paths and stores only plain values, so that it and its documents pass between processes."""

    def __init__(self, model: str | None, own_words: str | None) -> None:
        self.paths = (model, own_words)
        _load(*self.paths)  # A wrong path fails here, not in a worker.

    def __call__(self, doc: Doc) -> Doc:
        for name, value in _load(*self.paths).score(doc.text)._asdict().items():
            doc._.set(name, value)
        doc.user_data[_MODEL_KEY] = self.paths
        return doc


@Language.factory("lexitone", default_config={"model": None, "own_words": None})
def make_component(nlp: Language, name: str, model: str | None, own_words: str | None) -> LexitoneComponent:
    return LexitoneComponent(model, own_words)


_register_extensions()
