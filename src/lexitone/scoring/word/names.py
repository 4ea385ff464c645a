"""Tell names from words, so that who is named does not move a score."""

from lexitone.scoring.word.units import CONTENT, NAME, Unit, Units, make_name
from lexitone.text.kernels import building_kernel, kernel

# People also give a capital to a word that they stress: "the food was Terrible".
STRESSED = 0.35
MIN_TITLE_WORDS = 3
COURTESY_TITLES = ("mr", "mrs", "ms", "dr")
NAME_VERB_ENDING = "ed"


@kernel
def apply_capital(units: Units, start: int, end: int, is_shouted: bool) -> None:
    """Change these units, which are one token's, for the capital with which it starts."""
    first = units[start]
    if first.is_protected:
        return
    if first.is_usual_name and (is_shouted or first.kind == CONTENT):  # "US" is a name, and "Us" is none.
        for at in range(start, end):
            if at == start or units[at].kind == CONTENT:
                make_name(units[at])
                units[at].is_sure_name = True
    elif not (is_shouted or first.is_always_capital):
        first.has_capital = True


@building_kernel
def find_names(units: Units) -> list[int]:
    """Which of the units with a capital are names."""
    names = [0] * 0  # Empty, but Numba can read its type.
    is_title = _is_title(units)
    for at in range(len(units)):
        unit = units[at]
        if not unit.has_capital or (unit.kind != CONTENT and not unit.is_given_name) or unit.is_charged:
            continue
        if is_title or _starts_clause(units, at):
            is_name = _is_name_at_start(units, at)
        else:
            after_capital = _looks_like_name(units[at - 1]) or (len(names) > 0 and names[-1] == at - 1)
            before_capital = at + 1 < len(units) and _looks_like_name(units[at + 1])
            in_run = before_capital or (after_capital and not _starts_clause(units, at - 1))
            is_name = in_run or unit.is_given_name or unit.may_be_name or abs(unit.polarity) < STRESSED
        if is_name:
            names.append(at)
    return names


@kernel
def _is_title(units: Units) -> bool:
    capitals = 0
    for at in range(len(units)):
        if units[at].has_capital:
            capitals += 1
        elif units[at].kind == CONTENT and units[at].starts_with_letter:
            return False
    return capitals >= MIN_TITLE_WORDS


@kernel
def _is_name_at_start(units: Units, at: int) -> bool:
    """Any word has a capital here, so the name must show in some other way."""
    unit, is_last = units[at], at + 1 == len(units)
    if unit.is_given_name:
        return not is_last and (
            units[at + 1].is_name_verb or (_looks_like_name(units[at + 1]) and unit.kind == CONTENT)
        )
    is_cry = abs(unit.polarity) >= STRESSED and (is_last or not units[at + 1].starts_with_letter)  # "Bravo!"
    return (unit.may_be_name and not is_cry) or not unit.known


@kernel
def _starts_clause(units: Units, at: int) -> bool:
    if at == 0:
        return True
    is_abbreviation = at > 1 and units[at - 1].is_full_stop and units[at - 2].is_courtesy_title
    return not (is_abbreviation or units[at - 1].continues_clause)


@kernel
def _looks_like_name(unit: Unit) -> bool:
    return unit.kind == NAME or (unit.has_capital and unit.kind == CONTENT)
