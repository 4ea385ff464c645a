import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.scoring.reading.voices import quoted_extents, quoted_share, spoken_by


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('He said "it was awful" and left.', ["it was awful"]),
        ("She called it 'a disgrace', and the owners' friend didn't.", ["a disgrace"]),
        (
            "‘We didn’t win,’ he said. ‘The players’ hearts weren’t in it.’",
            ["We didn’t win,", "The players’ hearts weren’t in it."],
        ),
        ("In the '90s the owners' band played rock 'n' roll.", []),
        ('"We were thrilled.\n\n"Then it broke," she said.', ["We were thrilled.", "Then it broke,"]),
        ('She sang "Harbour Lights" for the crowd.', []),
        ("Er nannte es „eine Schande“ und ging.", ["eine Schande"]),
        ("Il a dit « c'est une honte » et il est parti.", [" c'est une honte "]),
        ('It was "a [real] mess"[3] to us.', ["a [real] mess"]),
    ],
)
def test_who_is_speaking(text, quoted):
    assert [text[start:end] for start, end in quoted_extents(text)] == quoted


def test_the_share_counts_letters():
    text = 'Say "it was"'
    assert quoted_share(text, spoken_by("quoted", text, quoted_extents(text))) == 5 / 8


@given(st.text("ab A\"'“”‘’.,\n", max_size=60))
def test_each_letter_has_one_voice_and_keeps_its_place(text):
    own, quoted = (spoken_by(voice, text, quoted_extents(text)) for voice in ("own", "quoted"))
    for letter, one, other in zip(text, own, quoted, strict=True):
        assert not letter.isalpha() or (letter == one) != (letter == other)
