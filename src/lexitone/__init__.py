"""Measure how subjective and how positive a word, phrase or text is."""

import importlib
import os
from os import PathLike
from typing import TYPE_CHECKING, Any

from lexitone.errors import LexitoneError

if TYPE_CHECKING:
    from lexitone.analysis.transformer import Transformer
    from lexitone.api import aspects, check, compare, diff, evaluate, fit, highlight, lookup, sample, score_documents
    from lexitone.scoring.own_entries import OwnWords
    from lexitone.scoring.scorer import Scorer
    from lexitone.scoring.scores import Score

# These libraries report home unless they are told not to before their import. Child processes inherit this.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = [
    "LexitoneError",
    "Transformer",
    "aspects",
    "check",
    "compare",
    "diff",
    "evaluate",
    "fit",
    "highlight",
    "load",
    "lookup",
    "sample",
    "score",
    "score_documents",
]


def load(
    folder: str | PathLike[str] | None = None,
    own_words: "OwnWords | None" = None,
    fast: bool = False,
    threads: int | None = None,
) -> "Scorer":
    """The model in `folder`; or the shipped context model; or, if `fast`, the shipped English word model.

    `own_words` is a file, a dict or a data frame of terms whose scores override the model's. `threads` limits
    the cores that it uses.
    """
    from lexitone.scoring.loading import load_model  # Every job imports this package, and few of them score.

    return load_model(folder, own_words, fast, threads)


def score(text: str | None, fast: bool = False, threads: int | None = None) -> "Score":
    """`subjectivity` (0 to 1), `polarity` (-1 to 1), `coverage` and `tone`, from a shipped model."""
    from lexitone.scoring.loading import shipped_model
    from lexitone.scoring.scorer import as_text

    return shipped_model(fast).score_batch([as_text(text)], threads=threads)[0]


def __getattr__(name: str) -> Any:
    """These need pandas or scikit-learn, which take a second to import."""
    if name not in __all__:
        raise AttributeError(f"module 'lexitone' has no attribute '{name}'")
    module = "lexitone.analysis.transformer" if name == "Transformer" else "lexitone.api"
    return getattr(importlib.import_module(module), name)
