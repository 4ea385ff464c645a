"""Tell languages apart by their commonest words and their script. That is enough to notice a wrong one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul

import regex

from lexitone.text.lookup import language_row, language_table
from lexitone.text.words import TOKEN

SCRIPTS = "Latin Cyrillic Greek Arabic Hebrew Devanagari Bengali Tamil Thai Hangul Georgian Armenian".split()
_SCRIPT_PATTERNS = {name: regex.compile(rf"\p{{{name}}}") for name in SCRIPTS}
_SCRIPT_PATTERNS["Han"] = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
# Another language must lead by this much, since a common word of one may be a rare word of another.
LEAD = 2


@cache
def _languages_by_word() -> dict[str, list[str]]:
    found = defaultdict(list)
    for code, row in language_table().items():
        for word in row.get("common_words", "").split():
            found[word].append(code)
    return dict(found)


def script_of(word: str) -> str:
    if word[0] < "ɐ":
        return "Latin" if word[0].isalpha() else ""
    return next((name for name, pattern in _SCRIPT_PATTERNS.items() if pattern.match(word)), "")


def votes(words: Mapping[str, int]) -> Counter[str]:
    """How many of these counted lower-case words are common in each language."""
    tally: Counter[str] = Counter()
    for word in words.keys() & _languages_by_word().keys():
        tally.update(dict.fromkeys(_languages_by_word()[word], words[word]))
    return tally


def leader(tally: Counter[str]) -> str:
    """The language with the most votes, English on a tie; or nothing."""
    return min(tally, key=lambda code: (-tally[code], code != "en", code), default="")


def likeliest_language(text: str) -> str:
    return leader(votes(Counter(TOKEN.findall(text.lower()))))


def language_name(code: str) -> str:
    return str(language_row(code).get("name", f"the language '{code}'"))


def other_language(words: Mapping[str, int], code: str) -> str | None:
    """What the counted words are written in, if that is plainly not the language `code`."""
    row = language_row(code)
    scripts: Counter[str] = Counter()
    for word, count in words.items():
        scripts[script_of(word)] += count * len(word)
    del scripts[""]
    expected = expected_script(code)
    if expected and scripts[expected] * 2 < scripts.total():
        return f"the {scripts.most_common(1)[0][0]} script"
    tally = votes(words)
    if "common_words" in row and tally[leader(tally)] > max(LEAD * tally[code.split("-")[0]], 1):
        return language_name(leader(tally))
    return None


def expected_script(code: str) -> str:
    row = language_row(code)
    return str(row.get("script", "Latin" if "common_words" in row else ""))


def foreignness(words: Sequence[str], code: str) -> tuple[list[int], list[int]]:
    """Two numbers for each word: by its script, and by the languages in which it is common.

    `other_language` finds something only in words for which one of the two adds up to more than 0.
    """
    own, expected = code.split("-")[0], expected_script(code)
    initials = [word[0] for word in words]
    scripts = {letter: script_of(letter) if expected else "" for letter in set(initials)}
    signs = {letter: 0 if not script else -1 if script == expected else 1 for letter, script in scripts.items()}
    by_script = list(map(mul, map(signs.__getitem__, initials), map(len, words)))
    return by_script, [0 if not codes else -1 if own in codes else 1 for codes in map(_languages_by_word().get, words)]
