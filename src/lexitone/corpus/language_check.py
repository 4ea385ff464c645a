"""Notice a corpus whose language was not set."""

from collections.abc import Mapping

from lexitone.errors import LexitoneError
from lexitone.text.guess import other_language, votes

MIN_TELLING_WORDS, MIN_ENGLISH_SHARE = 2000, 0.08


def require_english(words: Mapping[str, int], corpus: str) -> None:
    """English is the default, so it is what a forgotten `language` leaves."""
    total = sum(words.values())
    other = other_language(words, "en")
    if not other and total > MIN_TELLING_WORDS and votes(words)["en"] < MIN_ENGLISH_SHARE * total:
        other = "another language"
    if other:
        commonest = ", ".join(list(words)[:4])
        raise LexitoneError(f"{corpus}: this looks like {other}, not English ({commonest}); set `language`")
