"""What a word and a sentence are."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

import regex

from lexitone.errors import LexitoneError, import_extra
from lexitone.text.language import Language

# Combining marks and joiners are part of a word: without them Indic and Persian words fall apart.
_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*+"
WORD = rf"{_RUN}(?:['-]{_RUN})*+"
SENTENCE_ENDS = ".!?:…。！？।؟"
WORD_OR_END = regex.compile(rf"{WORD}|[{SENTENCE_ENDS}]")
# A run of marks is tried once, from its start.
SENTENCE_BREAK = regex.compile(r"""(?<![.!?…])[.!?…]++["”’“»)]*+\s++|[。！？।؟]++[」』”]*+\s*+|\n\s*+""")
# What ends a sentence before a small letter, in text that is typed without capitals.
CASUAL_BREAK = regex.compile(r"(?:\.|[!?]+)\s+")
ABBREVIATION = regex.compile(
    r"(?:\b\p{L}|\b(?:Mr|Mrs|Ms|Dr|Prof|St|No|Nr|vs|Jr|Sr|Gen|Gov|Sen|ca|bzw|etc|approx|incl)|\b\d\d?)$"
)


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
    """The words of already segmented text in their own case, with "." for each end of a sentence."""
    found = []
    for token in WORD_OR_END.findall(normalise(text)):
        if "'" in token:
            found += split_clitics(token, language)
        else:
            found.append("." if token in SENTENCE_ENDS else token)
    return found


@cache
def segmenter(name: str) -> Callable[[str], str]:
    """A function that puts spaces between the words of a script that has none."""
    if not name:
        return str
    if name == "jieba":
        cut = import_extra("rjieba", "zh").cut
    elif name == "pythainlp":
        cut = import_extra("pythainlp", "th").word_tokenize
    elif name == "fugashi":
        parse = import_extra("fugashi", "ja").Tagger("-Owakati").parse
        # MeCab fails on very long input.
        return lambda text: " ".join(parse(piece) for piece in regex.findall(r"[^。]{1,4000}。?|。", text))
    else:
        raise LexitoneError(f"unknown segmenter '{name}': use jieba, fugashi or pythainlp")
    return lambda text: " ".join(cut(text))


def lower_words(text: str, language: Language) -> list[str]:
    tokens = words_and_ends(lower(segmenter(language.segmenter)(text), language), language)
    return [token for token in tokens if token != "."]


def sentences(text: str, casual: bool = False) -> Iterator[str]:
    start = 0
    for match in SENTENCE_BREAK.finditer(text):
        before_small_letter = match[0][0] in ".!?…" and text[match.end() : match.end() + 1].islower()
        if before_small_letter and "\n" not in match[0] and not (casual and CASUAL_BREAK.fullmatch(match[0])):
            continue
        if match[0][0] == "." and ABBREVIATION.search(text[max(match.start() - 6, 0) : match.start()]):
            continue
        if sentence := text[start : match.end()].strip():
            yield sentence
        start = match.end()
    if rest := text[start:].strip():
        yield rest
