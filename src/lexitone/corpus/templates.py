"""Wikitext templates: quotations and plain wrappers give their text, and all others vanish."""

import re
from collections import Counter
from collections.abc import Iterator

from lexitone.text.language import Language
from lexitone.text.spans import MARKUP_CLOSE, MARKUP_OPEN

BLOCK_OPEN, BLOCK_CLOSE = "\x02", "\x03"
MAX_NESTING = 12
BRACES = re.compile(r"\{\{|\}\}")
NAME = re.compile(r"[^|{}]{0,80}")
PARAMETER_EDGE = re.compile(r"\{\{|\}\}|\[\[|\]\]|\|")
# A first parameter, or one that is called a text, of twelve words or more.
LONG_TEXT = re.compile(r"\|\s*+(?:(?:1|te[xk]s?t[eo]?|testo|quote)\s*+=)?\s*+(?:[^\s|={}*]++ ++){12}")
UNITS_KEPT = 2
NAMED_PARAMETER = re.compile(r"([\w\s-]{1,60}+)=")


def outermost(
    edges: re.Pattern[str], opener: str, text: str, start: int, end: int, first_only: bool = False
) -> Iterator[tuple[int, int]]:
    """The extent of each bracketed stretch that no other closed one contains."""
    stack: list[int] = []
    pairs: list[tuple[int, int]] = []
    for edge in edges.finditer(text, start, end):
        if edge[0] == opener:
            stack.append(edge.start())
        elif stack:
            opened = stack.pop()
            while pairs and pairs[-1][0] > opened:
                pairs.pop()
            pairs.append((opened, edge.end()))
            if first_only and not stack:
                break
    return iter(pairs)


def expand_templates(text: str, language: Language, unknown: Counter[str], depth: int = 0) -> str:
    """`unknown` counts the templates that vanished with long text in them, since some may be quotations."""
    kept, position = [], 0
    for start, end in outermost(BRACES, "{{", text, 0, len(text)):
        shown = _render(text, start + 2, end - 2, language, unknown, depth) if depth < MAX_NESTING else ""
        if not shown and text[start - 1 : start].isalpha() and text[end : end + 1].isalpha():
            shown = " "  # Probably a dash or a space.
        kept += [text[position:start], shown]
        position = end
    return "".join([*kept, text[position:]])


def _render(text: str, start: int, end: int, language: Language, unknown: Counter[str], depth: int) -> str:
    match = NAME.match(text, start, end)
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
        return " ".join([value for key, value in _parameters(text[start:end]).items() if key.isdigit()][:UNITS_KEPT])
    elif name in language.joined_templates:
        return "".join(value for key, value in _parameters(text[start:end]).items() if key.isdigit())
    else:
        if (
            match
            and end - start > 60
            and LONG_TEXT.match(text, match.end(), end)
            and name not in language.note_templates
        ):
            unknown[name] += 1
        return language.literal_templates.get(name, "")
    parameters = _parameters(text[start:end])
    value = next((parameters[key] for key in wanted if parameters.get(key)), "")
    inner = expand_templates(value, language, unknown, depth + 1)
    if before:
        inner = inner.replace(BLOCK_OPEN, "").replace(BLOCK_CLOSE, "")
    return before + inner + after


def _parameters(body: str) -> dict[str, str]:
    cuts, depth = [], 0
    for edge in PARAMETER_EDGE.finditer(body):
        if edge[0] != "|":
            depth = max(depth + (1 if edge[0] in ("{{", "[[") else -1), 0)
        elif not depth:
            cuts.append(edge.start())
    parameters, unnamed = {}, 0
    for start, end in zip(cuts, [*cuts[1:], len(body)], strict=False):
        if named := NAMED_PARAMETER.match(body, start + 1, end):
            parameters[named[1].strip().lower()] = body[named.end() : end].strip()
        else:
            unnamed += 1
            parameters[str(unnamed)] = body[start + 1 : end].strip()
    return parameters
