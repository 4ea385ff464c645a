from hypothesis import given
from hypothesis import strategies as st

from lexitone.subjectivity.examples import LONGEST, Example, best_examples, quoted_examples
from lexitone.text.lookup import get_language
from lexitone.text.spans import Paragraph


def examples_in(text, expressions=()):
    found = quoted_examples([("A", [Paragraph(text)])], get_language("en"), "default", expressions)
    return {each.word: each.text for each in best_examples(found)}


def test_every_quoted_word_has_an_example_and_no_name_is_one():
    found = examples_in(
        'It was "dull". She said: "Sadly, I think that Bush is a waste of time." It ended.', {"waste of time"}
    )
    assert found.keys() == {*"dull sadly i think that is a waste of time".split(), "waste of time"}


@given(st.integers(0, 90), st.integers(0, 90))
def test_a_long_sentence_is_clipped_round_its_word(before, after):
    text = examples_in(f'He said "it is {"very " * before}dull{" indeed" * after}".')["dull"]
    assert len(text) <= LONGEST and set(text.strip("…").split()) - {"it", "is", "very", "indeed"} == {"dull"}


@given(
    st.lists(st.builds(Example, st.just("a"), st.text("a …", max_size=30), st.sampled_from("ABC")), min_size=1),
    st.data(),
)
def test_the_choice_does_not_depend_on_the_order_or_the_shards(examples, data):
    shuffled = data.draw(st.permutations(examples))
    best = best_examples([*best_examples(shuffled[:3]), *best_examples(shuffled[3:])])
    assert best == best_examples(examples) and len({each.article for each in best}) == len(best) > 0
