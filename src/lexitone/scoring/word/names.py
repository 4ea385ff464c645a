"""Tell names from words, so that who is named does not move a score."""

from lexitone.kernels.marking import building_kernel, kernel
from lexitone.scoring.word.units import CLAUSE, CONTENT, FUNCTION, MODIFIER, NAME, PHRASE, Unit, Units, make_name

# People also give a capital to a word that they stress: "the food was Terrible".
STRESSED = 0.35
MAX_APPOSITION_WORDS = 10
COURTESY_TITLES = ("mr", "mrs", "ms", "dr", "prof")
INITIALS = "bcdefghjklmnopqrstuvwxyz"  # "A" and "I" are words.
NAME_VERB_ENDING, SUPERLATIVE_ENDING, POSSESSIVE = "ed", "st", "'s"


@kernel
def apply_capital(units: Units, start: int, end: int, is_shouted: bool, is_possessive: bool) -> None:
    """Change these units, which are one token's, for the capital with which it starts."""
    first = units[start]
    if first.is_usual_name and (is_shouted or first.kind == CONTENT):  # "US" is a name, and "Us" is none.
        for at in range(start, end):
            if at == start or units[at].kind == CONTENT:
                make_name(units[at])
                units[at].is_sure_name = True
    elif not (is_shouted or first.is_always_capital):
        first.has_capital, first.is_possessive = True, is_possessive


@building_kernel
def find_names(units: Units) -> list[int]:
    """Which of the units with a capital are names."""
    names = [0] * 0  # Empty, but Numba can read its type.
    for at in range(len(units)):
        unit = units[at]
        if not unit.has_capital or (unit.kind != CONTENT and not _is_word_and_name(unit)):
            continue
        if _follows_title(units, at):
            is_name = True
        elif unit.is_charged:
            is_name = False
        elif at == 0 or not units[at - 1].continues_clause:
            is_name = _is_name_at_start(units, at)
        elif _is_stressed(units, at):
            is_name = False
        else:
            after_capital = _looks_like_name(units[at - 1]) or (len(names) > 0 and names[-1] == at - 1)
            before_capital = at + 1 < len(units) and _looks_like_name(units[at + 1])
            in_run = before_capital or (after_capital and at > 1 and units[at - 2].continues_clause)
            is_listed = _is_word_and_name(unit) or unit.may_be_name
            is_name = in_run or is_listed or abs(unit.polarity) < STRESSED or _is_subject(units, at)
        if is_name:
            names.append(at)
    return names


@kernel
def _is_name_at_start(units: Units, at: int) -> bool:
    """Any word has a capital here, so the name must show in some other way."""
    unit, is_last = units[at], at + 1 == len(units)
    if _is_word_and_name(unit) and _is_subject(units, at):
        return True
    if unit.is_given_name:
        return not is_last and _looks_like_name(units[at + 1]) and unit.kind == CONTENT
    is_cry = abs(unit.polarity) >= STRESSED and (is_last or not units[at + 1].starts_with_letter)  # "Bravo!"
    return unit.kind == CONTENT and ((unit.may_be_name and not is_cry) or not unit.known)


@kernel
def _is_subject(units: Units, at: int) -> bool:
    """Whether it owns something, or a verb follows. An adverb or "and Smith" may come between."""
    after = at + 1
    if after + 1 < len(units) and units[after].kind == CLAUSE and _looks_like_name(units[after + 1]):
        after += 2
    elif after + 2 < len(units) and units[after].kind == CLAUSE and not units[after].starts_with_letter:
        return _is_apposition(units, after + 1)
    elif after + 1 < len(units) and units[after].kind in (FUNCTION, MODIFIER) and not units[after].is_name_verb:
        after += not units[after].is_determiner
    if units[at].is_possessive or after == len(units):
        return units[at].is_possessive
    takes_object = after + 1 < len(units) and units[after + 1].is_determiner and units[after].kind == CONTENT
    # "Pain is common" and "Well designed" name no one.
    is_statement = units[at].is_rare_surname and (units[after].kind == PHRASE or units[at].is_everyday_word)
    return (units[after].is_name_verb and not is_statement) or takes_object


@kernel
def _is_apposition(units: Units, start: int) -> bool:
    """As in "Savage, 45, said" and "Savage, the mayor, said"."""
    for at in range(start, min(start + MAX_APPOSITION_WORDS, len(units) - 1)):
        if units[at].kind == CLAUSE and not units[at].starts_with_letter:
            return units[at + 1].is_name_verb
    return False


@kernel
def _is_stressed(units: Units, at: int) -> bool:
    """As in "not Good", "I Love it", "the Worst Hotel" and "the food was Good"."""
    unit, before = units[at], units[at - 1]
    is_led = before.leads_stress or (before.is_determiner and unit.is_superlative)
    is_verdict = before.kind == PHRASE and before.is_name_verb and (unit.is_everyday_word or unit.is_rare_surname)
    is_verdict = is_verdict or (before.kind == MODIFIER and unit.is_everyday_word)
    is_verdict = is_verdict and not (at + 1 < len(units) and units[at + 1].is_name_verb)
    return (is_led or is_verdict) and abs(unit.polarity) >= STRESSED and not unit.is_possessive


@kernel
def _follows_title(units: Units, at: int) -> bool:
    title = at - 2 if at > 1 and units[at - 1].is_full_stop else at - 1
    return title >= 0 and units[title].is_courtesy_title and (units[title].has_capital or title == at - 2)


@kernel
def _is_word_and_name(unit: Unit) -> bool:
    return unit.is_given_name or unit.is_surname


@kernel
def _looks_like_name(unit: Unit) -> bool:
    return unit.kind == NAME or (unit.has_capital and unit.kind == CONTENT)
