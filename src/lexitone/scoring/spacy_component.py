"""`nlp.add_pipe("lexitone")` sets the scores, such as `._.polarity`, on documents and spans."""

import shutil
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from spacy.language import Language
from spacy.tokens import Doc, Span

from lexitone.io.processes import batched
from lexitone.scoring.loading import load_model
from lexitone.scoring.scores import COLUMNS

_MODEL_KEY = "lexitone_model"
_NEAR_TOKENS = 100
_load = cache(load_model)


class _Choice(NamedTuple):
    folder: str | None
    own_words: str | None
    fast: bool


def _span_score(span: Span, name: str) -> Any:
    """A span that is a sentence gets the score of its row, for which a question or its short answer may count."""
    if not (choice := span.doc.user_data.get(_MODEL_KEY)):
        return None
    near = span.doc[max(span.start - _NEAR_TOKENS, 0) : span.end + _NEAR_TOKENS]
    start = span.start_char - near.start_char
    rows = _load(*choice).results([near.text])[0].sentences if set("?؟？") & set(near.text) else []
    found = (row.score for row in rows if (row.start, row.end) == (start, start + len(span.text.rstrip())))
    return getattr(next(found, None) or _load(*choice).score(span.text), name)


class LexitoneComponent:
    """Holds only paths and stores only plain values, so that it and its documents pass between processes.

    A saved pipeline holds a copy of the user's model and words, since the paths in its config may lead nowhere later.
    """

    def __init__(self, model: str | None, own_words: str | None, fast: bool) -> None:
        self.choice = _Choice(_absolute(model), _absolute(own_words), fast)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in batched(docs, batch_size):
            for doc, score in zip(batch, _load(*self.choice).score_many(doc.text for doc in batch), strict=True):
                for name, value in score.row().items():
                    doc._.set(name, value)
                doc.user_data[_MODEL_KEY] = tuple(self.choice)
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        folder = Path(path).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if self.choice.folder and Path(self.choice.folder) != folder / "model":
            shutil.copytree(self.choice.folder, folder / "model", dirs_exist_ok=True)
        if self.choice.own_words and Path(self.choice.own_words) != folder / "own_words":
            shutil.copyfile(self.choice.own_words, folder / "own_words")

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        for field, name in (("folder", "model"), ("own_words", "own_words")):
            if getattr(self.choice, field) and Path(path, name).exists():
                self.choice = self.choice._replace(**{field: _absolute(Path(path, name))})  # type: ignore[arg-type]
        return self


def _absolute(path: str | Path | None) -> str | None:
    return str(Path(path).expanduser().resolve()) if path else None


@Language.factory("lexitone", default_config={"model": None, "own_words": None, "fast": False})
def make_component(nlp: Language, name: str, model: str | None, own_words: str | None, fast: bool) -> LexitoneComponent:
    return LexitoneComponent(model, own_words, fast)


for _name in COLUMNS:
    Doc.set_extension(_name, default=None, force=True)
    Span.set_extension(_name, getter=partial(_span_score, name=_name), force=True)
