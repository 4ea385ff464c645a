"""A model's words in the formats that other tools load."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexitone.scoring.word.storage import WordRow

# Both tools take every listed word for a carrier of feeling, so near-neutral words are left out.
VADER_MIN_POLARITY = 0.25
VADER_SCALE = 4 / 1.3  # The inverse of what brings VADER's ratings to our scale.
MPQA_POLAR = 0.2
# The shares of the lexicon, from its top, that become strong clues, and clues of either strength.
STRONG_SHARE, CLUE_SHARE = 0.07, 0.15


def vader_lexicon(words: Mapping[str, WordRow], grammar: Mapping[str, Any]) -> str:
    """VADER's four columns. It has its own rules for modifiers, and fails on a final line break."""
    lexical = {name for name, effect in grammar["effects"].items() if effect.get("lexical")}
    left_out = {term for term, role in grammar["roles"].items() if role not in lexical}
    # It also ignores case, so a word that is mostly a name would move the score of whoever bears it.
    left_out.update(term for term, row in words.items() if row.may_be_name)
    return "\n".join(
        f"{term}\t{row.polarity * VADER_SCALE:.2f}\t0.0\t[]"
        for term, row in words.items()
        if row.polarity and abs(row.polarity) >= VADER_MIN_POLARITY and " " not in term and term not in left_out
    )


def mpqa_clues(ranked_words: list[str], words: Mapping[str, WordRow]) -> Iterator[str]:
    """Clue lines for the top of a lexicon that is sorted by subjectivity."""
    for rank, word in enumerate(ranked_words[: round(len(ranked_words) * CLUE_SHARE)]):
        strength = "strongsubj" if rank < len(ranked_words) * STRONG_SHARE else "weaksubj"
        polarity = words.get(word.lower(), WordRow()).polarity or 0.0
        prior = "neutral" if abs(polarity) < MPQA_POLAR else "positive" if polarity > 0 else "negative"
        yield f"type={strength} len=1 word1={word} pos1=anypos stemmed1=n priorpolarity={prior}\n"
