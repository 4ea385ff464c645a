from helpers import words_by_kind

from lexitone.corpus.thesis_quotes import thesis_spans
from lexitone.text.spans import Kind, Paragraph

# The worked example of Wee (2018), section 3.3.
EXAMPLE = (
    'She says, "We should retreat!". However, the so-called "all-knowing oracle" shouts, "I disagree!" and storms out '
    'of the "strategy room". She is shocked by his response. After that, she says, "Maybe you are right... We should '
    'fight on!!!"'
)
LAST = "Maybe you are right... We should fight on!!!"


def quotations(text):
    return [text for kind, text in thesis_spans([Paragraph(text)]) if kind == Kind.INLINE]


def test_the_example_with_all_its_marks():
    assert quotations(EXAMPLE) == ["We should retreat!", "all-knowing oracle", "I disagree!", "strategy room", LAST]


def test_the_example_with_two_marks_missing():
    damaged = EXAMPLE.replace('"all-knowing', "all-knowing").replace('room"', "room")
    assert quotations(damaged) == ["We should retreat!", "I disagree!", LAST]


def test_a_quotation_left_open_at_the_end_is_not_quoted():
    assert quotations('He said "this never ends') == []


def test_words_lose_their_punctuation_and_reference_numbers():
    assert words_by_kind("a well-known,[12] (critic's) view", method="thesis")["all"] == "a wellknown critics view"
