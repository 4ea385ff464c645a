"""The tokeniser. Counting, scoring and explaining all cut text with this one pattern."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from lexitone.errors import LexitoneError, import_extra
from lexitone.text.language import Language

SENTENCE_MARKS, CLAUSE_MARKS = ".!?…。！？।؟\n", ",;:()—–，、；：،"
# Combining marks and joiners are part of a word: without them Indic and Persian words fall apart.
_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*+"
WORD = rf"{_RUN}(?:['-]{_RUN})*+"
# These two can fail at their very end, and are then tried again further on. Without a bound, that is quadratic.
INITIALS = r"(?:[\p{Lu}\p{Ll}]\.){2,20}+(?!\p{L})|[\p{Lu}\p{Ll}](?:\.[\p{Lu}\p{Ll}]){1,20}+(?![\p{L}\p{N}'])"
NUMBER = r"[0-9]++(?:[.,][0-9]++){1,20}+(?!\p{L})"
EMOJI = r"(?![\x00-\u218f])\p{Extended_Pictographic}"
TOKEN = regex.compile(rf"{INITIALS}|{NUMBER}|{WORD}|{EMOJI}|[{SENTENCE_MARKS}{CLAUSE_MARKS}]")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> Iterator[Token]:
    """Words, numbers, emoji and punctuation, with their places. No token holds a space."""
    return (Token(found[0], *found.span()) for found in TOKEN.finditer(text))


def normalise(text: str) -> str:
    """One spelling for accents, apostrophes and hyphens."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("‑", "-").replace("\u00ad", "")


def lower(text: str, language: Language) -> str:
    if language.dotless_i:
        text = text.replace("I", "ı").replace("İ", "i")
    return text.lower()


def split_clitics(word: str, language: Language) -> list[str]:
    """French "l'homme" is two words; English "critic's" is "critic"."""
    head, _, tail = word.partition("'")
    if tail and head.lower() in language.elisions:
        return [head, tail]
    return [word.removesuffix(language.possessive)]


def words_and_ends(text: str, language: Language) -> list[str]:
    """The words of already segmented text in their own case, with "." wherever a capital may follow."""
    found = []
    for token in TOKEN.findall(normalise(text)):
        if "'" in token:
            found += split_clitics(token, language)
        elif token[0].isalnum():
            found.append(token)
        elif token in SENTENCE_MARKS or token == ":":
            found.append(".")
    return found


@cache
def segmenter(name: str) -> Callable[[str], str]:
    """A function that puts spaces between the words of a script that has none."""
    if not name:
        return str
    if name == "jieba":
        cut = import_extra("rjieba", "zh").cut
    elif name == "pythainlp":
        os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")  # Or it makes a folder at home, and may download into it.
        cut = import_extra("pythainlp", "th").word_tokenize
    elif name == "fugashi":
        parse = import_extra("fugashi", "ja").Tagger("-Owakati").parse
        # MeCab fails on very long input.
        return lambda text: " ".join(parse(piece) for piece in regex.findall(r"[^。]{1,4000}。?|。", text))
    else:
        raise LexitoneError(f"unknown segmenter '{name}': use jieba, fugashi or pythainlp")
    return lambda text: " ".join(cut(text))


def lower_words(text: str, language: Language) -> list[str]:
    found = words_and_ends(lower(segmenter(language.segmenter)(text), language), language)
    return [word for word in found if word != "."]
