"""The mechanisms, on a made-up word list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.polarity.entries import polarity_entries
from lexitone.scoring.reading.repair import COMMON_WORD, Repairer
from lexitone.scoring.word.compose import Composer
from lexitone.scoring.word.unit_finder import UnitFinder
from lexitone.text.grammar import get_grammar
from lexitone.text.lookup import get_language

PRIORS = {"nice": 0.6, "nasty": -0.6, "joy": 0.6, "harm": -0.6, "box": 0.0, "lost": -0.4, "hot": 0.1, "water": 0.1}
PRIORS |= {"hot water": -0.7, "nice box": 0.55, "gut": 0.6, "gefällt": 0.6, "ärger": -0.6}


def scorer(code):
    grammar, language = get_grammar(code), get_language(code)
    finder = UnitFinder(polarity_entries(PRIORS, {"nice", "nasty"}, grammar, language), grammar, language)
    clean = Repairer(lambda word: COMMON_WORD * (word in PRIORS)).repair
    return lambda text, parts=None: Composer(grammar).compose(finder.find(clean(text).text).for_polarity, parts)


score = scorer("en")


@pytest.mark.parametrize(
    "falling",
    [
        ["very nice", "nice", "slightly nice", "could be nice", "box", "not nice", "nasty", "very nasty"],
        ["nice", "not nasty", "less nasty", "nasty"],
        ["reduced harm", "box", "harm"],
        ["the harm was reduced", "box"],
        ["harm-free box", "box", "lack of joy"],
        ["box", "lost box"],
        ["box", "lost joy"],
        ["box", "nasty joy"],
        ["nasty but nice", "nice but nasty"],
        ["not here, nice", "box", "not here nice"],
        ["not here. Nice", "box", "never a nice box"],
        ["water", "in hot water"],
        ["no doubt a nice box", "no harm nice box", "box", "less than nice"],
        ["never been so nice", "box", "never been so nasty"],
        ["the harm came to no one", "box"],
    ],
)
def test_order(falling):
    scores = list(map(score, falling))
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("text", ["isn't nice", "isn’t nice", "isnt nice", "ISN'T NICE", "is not very nice"])
def test_ways_to_write_a_negation(text):
    assert score(text) == score("is not nice")


def test_tags_and_addresses_are_no_words():
    assert score("nice<br />box https://nasty.example/harm") == score("nice box")


def test_only_a_phrase_that_its_words_misjudge_becomes_an_entry():
    entries = polarity_entries(PRIORS, set(), get_grammar("en"), get_language("en"))
    assert [term for term in entries if " " in term] == ["hot water"]


def test_german_modifiers():
    german = scorer("de")
    assert german("sehr gut") > german("gut") > german("kein Ärger") > 0 > german("Das gefällt mir nicht")


@pytest.mark.parametrize(
    ("code", "negated", "intensified", "contrast"),
    [
        ("es", "no es nice", "muy nice", "pero"),
        ("fr", "ce n'est pas nice", "très nice", "mais"),
        ("it", "non è nice", "molto nice", "ma"),
        ("pt", "não é nice", "muito nice", "mas"),
        ("nl", "het is niet nice", "heel nice", "maar"),
        ("pl", "nie jest nice", "bardzo nice", "ale"),
        ("ru", "это не nice", "очень nice", "но"),
    ],
)
def test_negation_degree_and_contrast_in_other_languages(code, negated, intensified, contrast):
    other = scorer(code)
    assert other(intensified) > other("nice") > 0 > other(negated)
    assert other(f"nasty {contrast} nice") > other(f"nice {contrast} nasty")


def test_a_language_without_modifiers_gets_the_mean():
    assert scorer("fi")("very nice") == pytest.approx(0.6)


@given(st.lists(st.sampled_from([*PRIORS, *"not no very could too reduced great but and in the , . zzz".split()])))
def test_the_parts_explain_the_whole(words):
    parts = []
    polarity = score(" ".join(words), parts)
    assert polarity is None or polarity == pytest.approx(max(-1, min(1, sum(parts))), abs=1e-9)
