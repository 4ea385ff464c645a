"""The polarity of a run of words: a weighted mean in which each modifier reshapes the part in its scope.

Only the standard library is used, and each word is looked at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexitone.scoring.word.units import Unit

SCOPE_WORDS = {"word": 1, "phrase": 3, "clause": 5}
MAX_OPEN_MODIFIERS = 6
# Below this, a scope is too neutral for a word like "lost" or "great" to act as a modifier.
POLAR = 0.2
PRAISE = 0.4
# The scopes that each kind of boundary closes.
CLOSES = {"phrase": ("phrase",), **dict.fromkeys(("clause", "contrast", "sentence"), tuple(SCOPE_WORDS))}


class Effect(NamedTuple):
    positive: float
    negative: float
    shift: float
    scope: str
    lexical: bool = False
    backwards: bool = False
    cancels: bool = False

    def apply(self, value: float) -> float:
        return max(-1.0, min(1.0, self.shift + value * (self.positive if value > 0 else self.negative)))


@dataclass(slots=True)
class _Sums:
    """The running sums before the unit `at`."""

    total: float
    weight: float
    at: int


_START = _Sums(0.0, 0.0, 0)


@dataclass(slots=True)
class _Open:
    at: int
    effect: Effect
    total: float  # The running sums when the scope opened.
    weight: float
    words_left: int


def word_weight(polarity: float, adjective: bool, weights: Mapping[str, float]) -> float:
    factor = (weights["negative"] if polarity < 0 else 1) * (weights["adjective"] if adjective else 1)
    return float(weights["floor"] + factor * abs(polarity) ** weights["power"])


class Composer:
    def __init__(self, grammar: Mapping[str, Any]) -> None:
        self.effects = {name: Effect(**effect) for name, effect in grammar["effects"].items()}
        self.before_contrast = grammar["weights"]["before_contrast"]

    def compose(self, units: Sequence[Unit], parts: list[float] | None = None) -> float | None:
        """The polarity, or None if no unit has one. `parts` receives each unit's share; the shares sum to it."""
        run = _Run(self, units, parts)
        effects, opened = self.effects, run.opened
        total = weight = 0.0
        for at, unit in enumerate(units):
            if unit.inert and not opened:  # Most words, so their sums stay in locals.
                if unit.pull_weight:
                    total += unit.pull
                    weight += unit.pull_weight
                continue
            if not opened and unit.role in ("clause", "sentence"):  # All that `boundary` would do.
                run.clause = _Sums(total, weight, at)
                if unit.role == "sentence":
                    run.sentence = run.clause
                continue
            run.total, run.weight = total, weight
            if opened and (unit.polarity or 0) >= PRAISE:
                run.end_spent_negation()
            run.total += unit.pull
            run.weight += unit.pull_weight
            if not unit.role:
                run.count_word()
            elif unit.role in effects:
                run.open(at, effects[unit.role])
            elif unit.role in CLOSES:
                run.boundary(at, unit.role)
            total, weight = run.total, run.weight
        run.total, run.weight = total, weight
        if opened:
            run.boundary(len(units), "sentence")
        if not run.weight:
            return self._without_content(units, parts)
        if parts is not None:
            parts[:] = [part / run.weight for part in parts]
        return max(-1.0, min(1.0, run.total / run.weight))

    def _without_content(self, units: Sequence[Unit], parts: list[float] | None) -> float | None:
        """Words such as "never" and "the" have only their own polarity to give."""
        known = [(at, unit.polarity) for at, unit in enumerate(units) if unit.polarity is not None]
        for at, polarity in known if parts is not None else ():
            parts[at] = polarity / len(known)  # type: ignore[index]
        return sum(polarity for _, polarity in known) / len(known) if known else None


class _Run:
    """The state of one pass over a text."""

    __slots__ = ("clause", "composer", "opened", "parts", "sentence", "total", "units", "weight")

    def __init__(self, composer: Composer, units: Sequence[Unit], parts: list[float] | None) -> None:
        self.composer, self.units, self.parts = composer, units, parts
        self.total = self.weight = 0.0
        self.opened: list[_Open] = []
        self.clause = self.sentence = _START  # The sums where each began.
        if parts is not None:
            parts[:] = [unit.pull for unit in units]

    def open(self, at: int, effect: Effect) -> None:
        opened = self.opened
        if len(opened) >= MAX_OPEN_MODIFIERS:
            self._close_from(0)
        if opened and opened[-1].effect.cancels and opened[-1].weight == self.weight and effect.scope == "word":
            return
        opened.append(_Open(at, effect, self.total, self.weight, SCOPE_WORDS[effect.scope]))

    def end_spent_negation(self) -> None:
        for depth, modifier in enumerate(self.opened):
            if modifier.effect.cancels and self.total - modifier.total < -POLAR * (self.weight - modifier.weight):
                self._close_from(depth)
                break

    def count_word(self) -> None:
        for depth, modifier in enumerate(self.opened):
            modifier.words_left -= 1
            if not modifier.words_left:
                self._close_from(depth)
                break

    def boundary(self, at: int, role: str) -> None:
        for depth, modifier in enumerate(self.opened):
            if modifier.effect.scope in CLOSES[role] or modifier.effect.scope == "word":
                self._close_from(depth)
                break
        if role == "phrase":
            return
        if role == "contrast":  # "Slow but lovely": what follows matters more.
            total, weight, first = self.sentence.total, self.sentence.weight, self.sentence.at
            factor = self.composer.before_contrast
            self.total, self.weight = total + (self.total - total) * factor, weight + (self.weight - weight) * factor
            if self.parts is not None:
                self.parts[first:at] = [part * factor for part in self.parts[first:at]]
        self.clause = _Sums(self.total, self.weight, at)
        if role != "clause":
            self.sentence = self.clause

    def _close_from(self, depth: int) -> None:
        while len(self.opened) > depth:
            modifier = self.opened.pop()
            effect, unit = modifier.effect, self.units[modifier.at]
            total, weight = self.total - modifier.total, self.weight - modifier.weight
            if weight < 1e-9 and effect.backwards and not self.opened:
                total, weight = self.total - self.clause.total, self.weight - self.clause.weight
            value = total / weight if weight > 1e-9 else None
            own = unit.polarity or 0.0
            if value is not None and not (effect.lexical and _is_plain_word(effect, own, value)):
                result = effect.apply(value)
                if effect.lexical and own < result < 0 < value:  # "Ruined dinner" is as bad as "ruined" says.
                    result = (result + own) / 2
                change = (result - value) * weight
            elif unit.polarity is not None and (effect.lexical or effect.scope == "word"):
                change = own * unit.weight
                self.weight += unit.weight
            else:
                continue
            self.total += change
            if self.parts is not None:
                self.parts[modifier.at] = change


def _is_plain_word(effect: Effect, own: float, value: float) -> bool:
    """Whether a lexical modifier only adds its own polarity: "lost keys", or "great" in "great food"."""
    keeps_sign = (effect.positive if value > 0 else effect.negative) > 0
    return abs(value) < POLAR or (keeps_sign and own * value > value * value)
