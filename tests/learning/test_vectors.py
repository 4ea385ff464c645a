import gzip

import numpy as np
import pytest

from lexitone.errors import LexitoneError
from lexitone.learning.embedding import train_fasttext
from lexitone.learning.vectors import cut_vectors
from lexitone.text.lookup import get_language

ROWS = {"Good": [9, 9, 9], "a\u00a0b": [1, 2, 3], "good": [4, 5, 6], "unused": [7, 8, 9]}
LINES = "".join(f"{word} {' '.join(map(str, row))} \n" for word, row in ROWS.items()).encode()
BINARY = b"".join(word.encode() + b" " + np.array(row, "<f4").tobytes() + b"\n" for word, row in ROWS.items())
FILES = {"vec": b"4 3\n" + LINES, "glove": LINES, "bin": b"4 3\n" + BINARY, "gz": gzip.compress(b"4 3\n" + BINARY)}


@pytest.mark.parametrize("kind", FILES)
def test_vectors_are_cut_to_the_wanted_words(write, kind):
    vectors = cut_vectors(write("vectors", FILES[kind]), {"a\u00a0b", "good", "absent"})
    assert sorted(vectors.words) == ["a\u00a0b", "good"]
    assert vectors.rows(["a\u00a0b", "good", "absent"]).tolist() == [[1, 2, 3], [4, 5, 6], [0, 0, 0]]


def test_a_capitalised_noun_keeps_its_own_vector(write):
    assert cut_vectors(write("v", LINES), {"good"}, capitalised_nouns=True).matrix.tolist() == [[9, 9, 9]]


@pytest.mark.parametrize("content", [b"9 3\n" + LINES, b"4 3\n" + BINARY[:-9]])
def test_a_truncated_file_is_an_error(write, content):
    with pytest.raises(LexitoneError, match="vectors: the file is truncated"):
        cut_vectors(write("vectors", content), {"good"})


@pytest.mark.parametrize("is_quick", [False, True])
def test_fasttext_repeats_exactly_and_gives_unseen_words_a_vector(tmp_path, is_quick):
    paragraphs = ["the harbour was lovely and the railway was dreadful " * 30]
    for name in "ab":
        train_fasttext(paragraphs, get_language("en"), 1000, is_quick, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert cut_vectors(tmp_path / "a", {"harbours"}).rows(["harbours"]).any()
