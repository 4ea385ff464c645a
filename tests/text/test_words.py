import pytest
from helpers import words_by_kind
from hypothesis import given
from hypothesis import strategies as st

from lexitone.text.lookup import get_language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Paragraph
from lexitone.text.words import TOKEN, lower_words


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "The critic’s well-made, can't—go", "the critic well-made can't go"),
        ("fr", "L’homme qu'elle aime aujourd'hui", "l homme qu elle aime aujourd'hui"),
        ("hi", "फिल्म बहुत सुंदर थी।", "फिल्म बहुत सुंदर थी"),
        ("ta", "மிகவும் அழகான படம்", "மிகவும் அழகான படம்"),
        ("fa", "می\u200cخواهم بروم", "می\u200cخواهم بروم"),
        ("tr", "IRMAK İyi", "ırmak iyi"),
        ("de", "scho\u0308n Stra\u00adße", "schön straße"),
        ("th", "ภาษาไทยสวยมาก", "ภาษาไทย สวย มาก"),
    ],
)
def test_words_stay_whole(language, text, words):
    assert words_by_kind(text, language)["all"] == words


@given(st.text("abé Z'’-.,;!(_\u00a0—", max_size=60))
def test_bulk_tokens_equal_the_plain_tokeniser(text):
    assert words_by_kind([Paragraph(text, True)])["all"].split() == lower_words(text, get_language("en"))


def test_sentences_do_not_end_at_abbreviations():
    text = 'Dr. Lee met J. Smith at 3.5 km. "It was dull!" We left.\nNext line'
    assert list(sentences(text)) == ["Dr. Lee met J. Smith at 3.5 km.", '"It was dull!"', "We left.", "Next line"]


@pytest.mark.parametrize("link", ["a.", "1,"])
def test_initials_and_numbers_look_only_so_far_ahead(link):
    """Or a long chain that ends in a word would be read again from each of its links."""
    assert len(TOKEN.findall(link * 8)[0]) >= 15
    assert max(map(len, TOKEN.findall(link * 500))) < 50
