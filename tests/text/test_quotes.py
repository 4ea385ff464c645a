import pytest
from helpers import words_by_kind
from hypothesis import given
from hypothesis import strategies as st

from lexitone.text.lookup import get_language, language_table
from lexitone.text.quotes import QuoteScanner
from lexitone.text.spans import Kind, Paragraph

pytestmark = pytest.mark.usefixtures("compiled_or_not")


@pytest.mark.parametrize(
    ("language", "text", "quoted"),
    [
        ("en", """The 12" record was "superb", the owners' friend said.""", "superb"),
        ("en", 'From the notice: “a shameful delay" Work resumed.', "a shameful delay"),
        ("en", '"We were thrilled.¶"Then it broke," she said.', "we were thrilled then it broke"),
        ("en", 'He called it "a mess. Work went on.¶It opened in "fine" shape.', "fine"),
        ("en", 'She sang "Lonely Harbour Lights" and called it "a joy".', "a joy"),
        ("en", 'It was "dreadful".[3] Sales fell.[citation needed]', "dreadful"),
        ("en", "He said “they called it “junk” at first” and left.", "they called it junk at first"),
        ("en", 'A 5" nail and a 7" nail.', ""),
        ("de", "„Toll“, rief er, „wirklich“.", "toll wirklich"),
        ("de", "Es sei »ganz übel« und «sehr fein» gewesen.", "ganz übel sehr fein"),
        ("fr", "Il dit « très beau » puis part.", "très beau"),
        ("fr", "Il dit «\u00a0très beau\u202f» puis part.", "très beau"),
        ("hi", 'फिल्म "बहुत सुंदर" थी', "बहुत सुंदर"),
        ("sv", "Det var ”mycket bra” och ”dyrt” sa hon.", "mycket bra dyrt"),
        ("nl", "Het was ‘zo’n mooi huis’ zei hij.", "zo'n mooi huis"),
        ("pl", "To był „bardzo zły” rok.", "bardzo zły"),
        ("zh", "他说“这部电影非常好”然后离开。", "这部 电影 非常 好"),
        ("ja", "彼は「とても美しい」と言った。", "とても 美しい"),
        ("sw", "Alisema «nzuri sana» na „mbaya“ pia.", "nzuri sana mbaya"),
    ],
)
def test_what_counts_as_quoted(language, text, quoted):
    assert words_by_kind(text, language)["quoted"] == quoted


def test_a_title_is_told_from_speech():
    assert words_by_kind('She sang "Lonely Harbour Lights" and called it "a joy".')["title"] == "lonely harbour lights"


def test_footnote_marks_are_no_words():
    assert words_by_kind('It was "dreadful".[3] Sales fell.[citation needed]')["all"] == "it was dreadful sales fell"


LISTED = """en pt da lv tr hi zh ko vi id th de cs sk sl hr is et fr it es el ca eu ru uk be bg lt sr ka pl ro hu nl sv
fi he no fa hy ar ur ja""".split()


@pytest.mark.parametrize("code", LISTED)
def test_every_pair_of_marks_of_a_listed_language_quotes(code):
    assert code in language_table()
    language = get_language(code)
    for opener, closer in language.marks:
        spans = QuoteScanner(language).spans([Paragraph(f"aa {opener}bb cc{closer} dd")])
        assert [text for kind, text in spans if kind == Kind.INLINE] == ["bb cc"]


def test_users_extend_the_table():
    language = get_language("de", {"de": {"marks": ["‹›"], "block_templates": {"spruch": ["1"]}}})
    assert {"‹›", "„“"} <= set(language.marks)
    assert {"spruch", "zitat"} <= language.block_templates.keys()


@given(
    st.lists(st.text('ab A"“”„«»’.,!\ue000\ue001', max_size=40), max_size=4), st.sampled_from(["en", "de", "sw", "ja"])
)
def test_spans_lose_no_letter_and_repeat_none(texts, code):
    spans = QuoteScanner(get_language(code)).spans(map(Paragraph, texts))
    assert [*filter(str.isalpha, "".join(text for _, text in spans))] == [*filter(str.isalpha, "".join(texts))]
