"""The polarity of a run of words: a weighted mean in which each modifier reshapes the part in its scope."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lexitone.kernels.marking import building_kernel, kernel
from lexitone.scoring.word.units import CLAUSE, CONTENT, CONTRAST, MODIFIER, PHRASE, QUESTION, Units

WORD_SCOPE, PHRASE_SCOPE, CLAUSE_SCOPE = 1, 3, 5  # The most content words that each holds.
SCOPES = {"word": WORD_SCOPE, "phrase": PHRASE_SCOPE, "clause": CLAUSE_SCOPE}
MAX_OPEN_MODIFIERS = 6
# Below this, a scope is too neutral for a word like "lost" or "great" to act as a modifier.
POLAR = 0.2
PRAISE = 0.4
Sums = tuple[float, float]  # Of weighted polarities, and of weights.


class Effect(NamedTuple):
    positive: float
    negative: float
    shift: float
    scope: int
    lexical: bool = False
    backwards: bool = False
    cancels: bool = False


class _Open(NamedTuple):
    at: int
    effect: int
    total: float  # The running sums when the scope opened.
    weight: float
    last_word: int  # The scope ends when this many content words have been read.


class _Text(NamedTuple):
    units: Units
    effects: Sequence[Effect]
    opened: list[_Open]
    parts: list[float]


def word_weight(polarity: float, adjective: bool, weights: Mapping[str, float]) -> float:
    factor = (weights["negative"] if polarity < 0 else 1) * (weights["adjective"] if adjective else 1)
    return float(weights["floor"] + factor * abs(polarity) ** weights["power"])


class Composer:
    """The units must have been read with the same grammar."""

    def __init__(self, grammar: Mapping[str, Any]) -> None:
        self.effects = {
            name: Effect(**{**effect, "scope": SCOPES[effect["scope"]]}) for name, effect in grammar["effects"].items()
        }
        self.listed_effects = list(self.effects.values())
        self.before_contrast = float(grammar["weights"]["before_contrast"])

    def compose(self, units: Units, parts: list[float] | None = None) -> float | None:
        """The polarity, or None if no unit has one. `parts` receives each unit's share; the shares sum to it."""
        if parts is not None:
            parts[:] = [unit.weight * unit.polarity if unit.kind == CONTENT else 0.0 for unit in units]
        polarity = compose(units, self.listed_effects, self.before_contrast, parts or [])
        return None if math.isnan(polarity) else polarity


@building_kernel
def compose(units: Units, effects: Sequence[Effect], before_contrast: float, parts: list[float]) -> float:
    """The polarity, or NaN. `parts` is empty, or starts as each unit's own pull."""
    opened = [_Open(0, 0, 0.0, 0.0, 0)] * 0  # Empty, but Numba can read its type.
    text = _Text(units, effects, opened, parts)
    total = weight = 0.0
    clause = sentence = (0.0, 0.0)  # The sums where each began.
    words = sentence_start = 0
    for at in range(len(units)):
        unit = units[at]
        if len(opened) > 0 and unit.polarity >= PRAISE:
            total, weight = _close_from(_spent_negation(text, total, weight), text, total, weight, clause)
        if unit.kind == CONTENT:
            words += 1
            if unit.has_polarity:
                total, weight = total + unit.weight * unit.polarity, weight + unit.weight
            if len(opened):
                total, weight = _close_from(_ended_scope(text, words, 0), text, total, weight, clause)
        elif unit.kind == MODIFIER:
            if len(opened) >= MAX_OPEN_MODIFIERS:
                total, weight = _close_from(0, text, total, weight, clause)
            scope = effects[unit.effect].scope
            follows_negation = len(opened) > 0 and effects[opened[-1].effect].cancels and opened[-1].weight == weight
            if not (follows_negation and scope == WORD_SCOPE):
                opened.append(_Open(at, unit.effect, total, weight, words + scope))
        elif unit.kind >= PHRASE:
            if len(opened):
                depth = _ended_scope(text, words, PHRASE_SCOPE) if unit.kind == PHRASE else 0
                total, weight = _close_from(depth, text, total, weight, clause)
            if unit.kind == CONTRAST:  # "Slow but lovely": what follows matters more.
                total = sentence[0] + (total - sentence[0]) * before_contrast
                weight = sentence[1] + (weight - sentence[1]) * before_contrast
                for earlier in range(sentence_start, min(at, len(parts))):
                    parts[earlier] *= before_contrast
            if unit.kind >= CLAUSE:
                clause = (total, weight)
            if unit.kind > CLAUSE:
                sentence, sentence_start = clause, at
    total, weight = _close_from(0, text, total, weight, clause)
    if not weight:
        return _without_content(units, parts)
    for at in range(len(parts)):
        parts[at] /= weight
    return max(-1.0, min(1.0, total / weight))


@building_kernel
def _spent_negation(text: _Text, total: float, weight: float) -> int:
    """The depth of the first negation that has already met something bad; praise lies beyond its reach."""
    for depth, modifier in enumerate(text.opened):
        if text.effects[modifier.effect].cancels and total - modifier.total < -POLAR * (weight - modifier.weight):
            return depth
    return len(text.opened)


@building_kernel
def _ended_scope(text: _Text, words: int, scope: int) -> int:
    """The depth of the first modifier that has had all its words, or whose scope is no wider than this."""
    for depth, modifier in enumerate(text.opened):
        if modifier.last_word == words or text.effects[modifier.effect].scope <= scope:
            return depth
    return len(text.opened)


@building_kernel
def _close_from(depth: int, text: _Text, total: float, weight: float, clause: Sums) -> Sums:
    """Apply the open modifiers from this depth on, the innermost first. Returns the new sums."""
    while len(text.opened) > depth:
        modifier = text.opened.pop()
        effect, unit = text.effects[modifier.effect], text.units[modifier.at]
        inner_total, inner_weight = total - modifier.total, weight - modifier.weight
        is_answer = effect.cancels and modifier.at > 0 and text.units[modifier.at - 1].kind == QUESTION
        if inner_weight < 1e-9 and (effect.backwards or is_answer) and len(text.opened) == 0:
            inner_total, inner_weight = total - clause[0], weight - clause[1]
        has_content = inner_weight > 1e-9
        value = inner_total / inner_weight if has_content else 0.0
        if has_content and not (effect.lexical and _is_plain_word(effect, unit.polarity, value)):
            result = max(-1.0, min(1.0, effect.shift + value * (effect.positive if value > 0 else effect.negative)))
            if effect.lexical and unit.polarity < result < 0 < value:  # "Ruined dinner" is as bad as "ruined" says.
                result = (result + unit.polarity) / 2
            change = (result - value) * inner_weight
        elif unit.has_polarity and (effect.lexical or effect.scope == WORD_SCOPE):
            change = unit.polarity * unit.weight
            weight += unit.weight
        else:
            continue
        total += change
        if len(text.parts):
            text.parts[modifier.at] = change
    return total, weight


@kernel
def _is_plain_word(effect: Effect, own: float, value: float) -> bool:
    """Whether a lexical modifier only adds its own polarity: "lost keys", or "great" in "great food"."""
    keeps_sign = (effect.positive if value > 0 else effect.negative) > 0
    return abs(value) < POLAR or (keeps_sign and own * value > value * value)


@kernel
def _without_content(units: Units, parts: list[float]) -> float:
    """Words such as "never" and "the" have only their own polarity to give."""
    total, count = 0.0, 0
    for at in range(len(units)):
        total, count = total + units[at].polarity, count + units[at].has_polarity
    for at in range(len(parts)):
        if units[at].has_polarity:
            parts[at] = units[at].polarity / count
    return total / count if count else math.nan
