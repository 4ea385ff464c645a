import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitone.kernels import chunks
from lexitone.kernels.chunks import ChunkIndex
from lexitone.scoring.word.batch import BYTE_ROLES
from lexitone.text.words import TOKEN

pytestmark = pytest.mark.usefixtures("compiled_or_not")
PIECES = [*"a U S ab é 日 1 000 abcdefg xabcdefg . . , , ' - : ; ( ! \" / _ 😀 \0".split(), " ", " ", "\n", "\xa0"]


@pytest.fixture(autouse=True, scope="module")
def small_index():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "FIRST_CAPACITY", 8)
        yield


def cut(index, known, texts):
    found = index.number([text.encode() for text in texts])
    known[found.first_new :] = found.new_chunks()
    assert len(set(known)) == len(known)
    return [
        [known[each] for each in found.numbers[a:b]] for a, b in zip(found.offsets, found.offsets[1:], strict=False)
    ]


@given(st.lists(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), max_size=4), max_size=3))
def test_no_token_is_cut_even_when_the_index_starts_afresh(batches):
    index, known = ChunkIndex(BYTE_ROLES), []
    for texts in batches:
        tokens = [[token for chunk in each for token in TOKEN.findall(chunk)] for each in cut(index, known, texts)]
        assert tokens == list(map(TOKEN.findall, texts))


def test_long_words_that_end_alike_stay_apart():
    chance = random.Random(0)
    words = [f"{chance.randrange(300)}alikeendings" for _ in range(1000)] + ["x" * 5000]
    assert cut(ChunkIndex(BYTE_ROLES), [], [" ".join(words)]) == [words]
