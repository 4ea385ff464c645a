"""Train fastText vectors on the corpus itself."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import fasttext

from lexitone.io.files import PathLike
from lexitone.text.language import Language
from lexitone.text.words import lower_words

DIMENSIONS, MAX_EPOCHS = 100, 10
MIN_COUNT, SMALL_CORPUS_WORDS = 3, 20_000
# Five times as fast as the library's defaults: fewer common words, negative samples and subwords, and longer steps.
QUICK = {"t": 1e-5, "neg": 3, "minn": 5, "maxn": 5, "lr": 0.15}


def train_fasttext(
    paragraphs: Iterable[str], language: Language, budget_words: int, is_quick: bool, target: PathLike
) -> None:
    """Skip-gram with subwords. It passes over at most about `budget_words` words in all."""
    words = 0
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=Path(target).parent, prefix=".") as text:
        for paragraph in paragraphs:
            tokens = lower_words(paragraph, language)
            print(*tokens, file=text)
            if (words := words + len(tokens)) >= budget_words:
                break
        text.flush()
        model = fasttext.train_unsupervised(
            text.name,
            dim=DIMENSIONS,
            epoch=min(max(budget_words // max(words, 1), 1), MAX_EPOCHS),
            minCount=MIN_COUNT if words > SMALL_CORPUS_WORDS else 1,
            bucket=min(max(words // 5, 1000), 300_000),
            thread=1,  # It has no seed, and repeats exactly only on one thread.
            verbose=0,
            **QUICK if is_quick else {},
        )
    model.save_model(str(target))
