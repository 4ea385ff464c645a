"""Wikitext templates: quotations and plain wrappers give their text, and all others vanish."""

import re
from collections import Counter

from lexitone.io.wiki.braces import LONG_TEXT_WORDS, drop_templates, name_sieve
from lexitone.kernels.marking import suited
from lexitone.text.language import Language
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN

BLOCK_OPEN, BLOCK_CLOSE = "\x02", "\x03"
MAX_NESTING = 12
NAME = re.compile(r"[^|{}]{0,80}")
PARAMETER_EDGE = re.compile(r"\{\{|\}\}|\[\[|\]\]|\|")
# A first parameter, or one that is called a text, of many words.
LONG_TEXT = re.compile(
    rf"\|\s*+(?:(?:1|te[xk]s?t[eo]?|testo|quote)\s*+=)?\s*+(?:[^\s|={{}}*]++ ++){{{LONG_TEXT_WORDS}}}"
)
UNITS_KEPT = 2
NAMED_PARAMETER = re.compile(r"([\w\s-]{1,60}+)=")
MAX_CHARACTER_BYTES = 4


class Templates:
    """`unknown` counts the templates that vanished with long text in them, since some may be quotations."""

    def __init__(self, language: Language, unknown: Counter[str]) -> None:
        self.language, self.unknown = language, unknown
        self.sieve = name_sieve(language.shown_templates)

    def expand(self, text: bytes, depth: int = 0) -> bytes:
        kept = bytearray(len(text))
        size, doubtful = suited(drop_templates, len(text))(text, self.sieve, kept)
        pieces: list[bytes | memoryview] = []
        view, position = memoryview(kept), 0
        for at, start, end in doubtful:
            shown = self._render(text[start + 2 : end - 2].decode(), depth) if depth < MAX_NESTING else ""
            if not shown and _is_between_letters(text, start, end):
                shown = " "  # Probably a dash or a space.
            pieces += [view[position:at], shown.encode()]
            position = at
        return b"".join([*pieces, view[position:size]])

    def _render(self, body: str, depth: int) -> str:
        language, match = self.language, NAME.match(body)
        name = match[0].replace("_", " ").strip().lower() if match else ""
        if name in language.block_templates:
            wanted, before, after = language.block_templates[name], f"\n{BLOCK_OPEN}", f"{BLOCK_CLOSE}\n"
        elif name in language.inline_templates:
            wanted, before, after = language.inline_templates[name], MARKUP_OPEN, MARKUP_CLOSE
        elif name in language.text_templates:
            wanted, before, after = language.text_templates[name], "", ""
        elif name in language.paired_templates:
            return f"\n{BLOCK_OPEN}"
        elif name in language.paired_templates.values():
            return f"{BLOCK_CLOSE}\n"
        elif name in language.measure_templates:
            return " ".join([value for key, value in _parameters(body).items() if key.isdigit()][:UNITS_KEPT])
        elif name in language.joined_templates:
            return "".join(value for key, value in _parameters(body).items() if key.isdigit())
        else:
            if match and len(body) > 60 and LONG_TEXT.match(body, match.end()) and name not in language.note_templates:
                self.unknown[name] += 1
            return language.literal_templates.get(name, "")
        parameters = _parameters(body)
        inner = next((parameters[key] for key in wanted if parameters.get(key)), "")
        if "{{" in inner:
            inner = self.expand(inner.encode(), depth + 1).decode()
        if before:
            inner = inner.replace(BLOCK_OPEN, "").replace(BLOCK_CLOSE, "")
        return before + inner + after


def _is_between_letters(text: bytes, start: int, end: int) -> bool:
    before = text[max(start - MAX_CHARACTER_BYTES, 0) : start].decode(errors="ignore")
    return before[-1:].isalpha() and text[end : end + MAX_CHARACTER_BYTES].decode(errors="ignore")[:1].isalpha()


def _parameters(body: str) -> dict[str, str]:
    parameters, unnamed = {}, 0
    for part in _split_at_bars(body)[1:]:
        if "=" in part and (named := NAMED_PARAMETER.match(part)):
            parameters[named[1].strip().lower()] = part[named.end() :].strip()
        else:
            unnamed += 1
            parameters[str(unnamed)] = part.strip()
    return parameters


def _split_at_bars(body: str) -> list[str]:
    """A bar inside a link or another template belongs to that."""
    if "{" not in body and "[" not in body:
        return body.split("|")
    parts, position, depth = [], 0, 0
    for edge in PARAMETER_EDGE.finditer(body):
        if edge[0] != "|":
            depth = max(depth + (1 if edge[0] in ("{{", "[[") else -1), 0)
        elif not depth:
            parts.append(body[position : edge.start()])
            position = edge.end()
    return [*parts, body[position:]]
