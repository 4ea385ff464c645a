"""Open a model of any kind."""

from functools import cache
from pathlib import Path

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike
from lexitone.scoring.manifest import MANIFEST, SHIPPED_CONTEXT, SHIPPED_WORDS, read_manifest
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.word.model import OwnWords, WordModel


def load_model(folder: PathLike | None = None, own_words: "OwnWords | None" = None, fast: bool = False) -> Scorer:
    """The model in `folder`, or else a shipped one: the word model if `fast`, and otherwise the context model."""
    path = Path(folder).expanduser() if folder else SHIPPED_WORDS if fast else SHIPPED_CONTEXT
    manifest = read_manifest(path)
    if fast and manifest["kind"] == "context":
        path /= manifest["word_model"]
    try:
        if manifest["kind"] == "fitted":
            from lexitone.scoring.fitted import FittedModel

            base = manifest["base"]
            inner = load_model(base["folder"] and path / base["folder"], own_words, fast=base["kind"] == "word")
            return FittedModel(path, inner)
        if manifest["kind"] == "context" and not fast:
            from lexitone.scoring.context.model import ContextModel

            return ContextModel(path, own_words)
        return WordModel(path, own_words)
    except KeyError as error:
        raise LexitoneError(f"{path / MANIFEST}: not the description of a Lexitone model; it lacks {error}") from None


@cache
def shipped_model(fast: bool = False) -> Scorer:
    return load_model(fast=fast)
