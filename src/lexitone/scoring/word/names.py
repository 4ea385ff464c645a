"""Tell names from words, so that who is named does not move a score."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexitone.scoring.word.units import Unit

# People also give a capital to a word that they stress: "the food was Terrible".
STRESSED = 0.35
MIN_TITLE_WORDS = 3


class NameFinder:
    def __init__(self, grammar: Mapping[str, Any]) -> None:
        self.given_names = set(grammar.get("given_names", ()))
        self.charged = set(grammar.get("charged_names", ()))
        self.verbs = set(grammar.get("name_verbs", ()))

    def with_names(self, units: Sequence[Unit], capitals: Sequence[int]) -> list[Unit]:
        """The units, with those of the `capitals` that are names made neutral."""
        result = list(units)
        is_title = len(capitals) >= MIN_TITLE_WORDS and not any(map(_is_small_content, units))
        for at in capitals:
            unit, following = units[at], units[at + 1] if at + 1 < len(units) else None
            if (unit.role and unit.text not in self.given_names) or unit.text in self.charged:
                continue
            if is_title or _starts_clause(units, at):
                is_name = self._is_name_at_start(unit, following)
            else:
                in_run = _has_capital(following) or (_has_capital(result[at - 1]) and not _starts_clause(units, at - 1))
                is_listed = unit.text in self.given_names or unit.row.may_be_name
                is_name = in_run or is_listed or abs(unit.polarity or 0) < STRESSED
            if is_name:
                result[at] = unit.as_name or unit
        return result

    def _is_name_at_start(self, unit: Unit, following: Unit | None) -> bool:
        """Any word has a capital here, so the name must show in some other way."""
        if unit.text in self.given_names:
            is_verb = following is not None and (following.text in self.verbs or following.text.endswith("ed"))
            return is_verb or (_has_capital(following) and not unit.role)
        is_cry = abs(unit.polarity or 0) >= STRESSED and not (following and following.text[0].isalpha())  # "Bravo!"
        return (unit.row.may_be_name and not is_cry) or not unit.known


def _starts_clause(units: Sequence[Unit], at: int) -> bool:
    before = units[at - 1]
    is_abbreviation = at > 1 and before.text == "." and units[at - 2].text in ("mr", "mrs", "ms", "dr")
    return at == 0 or not (is_abbreviation or before.text[0].isalnum() or before.text in (",", "("))


def _has_capital(unit: Unit | None) -> bool:
    return unit is not None and (unit.role == "name" or (unit.as_name is not None and not unit.role))


def _is_small_content(unit: Unit) -> bool:
    return not unit.role and not unit.as_name and unit.text[0].isalpha()
