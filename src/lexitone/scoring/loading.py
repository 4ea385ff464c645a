"""Open a model of any kind, inside its wrappers."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike, sha256
from lexitone.scoring.manifest import EARLIER_WORDS, MANIFEST, SHIPPED_CONTEXT, SHIPPED_WORDS, read_manifest
from lexitone.scoring.reading.repair import Repairer
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.sentence_model import SentenceModel
from lexitone.scoring.word.word_model import WordModel

if TYPE_CHECKING:
    from lexitone.scoring.context.context_model import ContextModel
    from lexitone.scoring.own_entries import OwnWords


def load_model(
    folder: PathLike | None = None, own_words: "OwnWords | None" = None, fast: bool = False, threads: int | None = None
) -> Scorer:
    """The model in `folder`, or else a shipped one: the word model if `fast`, and otherwise the context model."""
    path = Path(folder).expanduser() if folder else SHIPPED_WORDS if fast else SHIPPED_CONTEXT
    try:
        model, entries = _opened(path, fast, [] if own_words is None else [own_words])
    except KeyError as error:
        raise LexitoneError(f"{path / MANIFEST}: not the description of a Lexitone model; it lacks {error}") from None
    place = str(path.resolve()) if folder else None
    return Scorer(
        model, entries, (_reopened, (place, tuple(entries.items()), fast, sha256(path / MANIFEST), threads)), threads
    )


@lru_cache(4)
def _reopened(
    folder: str | None, entries: tuple[Any, ...], fast: bool, version: str, threads: int | None = None
) -> Scorer:
    """A worker is sent the model with every task, and opens it once. `version` tells a refitted one from the last."""
    return load_model(folder, dict(entries) or None, fast, threads)


def _opened(path: Path, fast: bool, own_words: list["OwnWords"]) -> tuple[SentenceModel, dict[str, Any]]:
    """The model, and the user's entries in it. Those of a later source replace an earlier one's."""
    manifest = read_manifest(path)
    entries: dict[str, Any] = {}
    if manifest["kind"] == "fitted":
        from lexitone.scoring.fitted import FittedModel

        base, is_word = manifest["base"], manifest["base"]["kind"] == "word"
        shipped = (SHIPPED_WORDS if base["features"] else EARLIER_WORDS) if is_word else SHIPPED_CONTEXT
        folder = path / base["folder"] if base["folder"] else shipped
        inner, entries = _opened(folder, is_word, [*filter(None, [manifest.get("own_words")]), *own_words])
        return FittedModel(path, inner), entries
    model: SentenceModel
    if manifest["kind"] == "context":
        model = _word_model_of(path) if fast else open_context_model(path)
    else:
        model = WordModel(path)
    if own_words:
        from lexitone.scoring.own_entries import read_entries
        from lexitone.scoring.own_words import WithOwnWords

        for source in own_words:
            entries |= read_entries(source, lambda term: Repairer(model.familiarity).repair(term).text)
        model = WithOwnWords(model, entries) if entries else model
    return model, entries


def _word_model_of(context_model: Path) -> WordModel:
    """One of format 1 holds a word model of its own."""
    own = read_manifest(context_model).get("word_model")
    return WordModel(context_model / own if own else SHIPPED_WORDS)


def open_context_model(folder: Path = SHIPPED_CONTEXT) -> "ContextModel":
    from lexitone.scoring.context.context_model import ContextModel

    return ContextModel(folder, _word_model_of(folder))


@cache
def shipped_model(fast: bool = False) -> Scorer:
    return load_model(fast=fast)
