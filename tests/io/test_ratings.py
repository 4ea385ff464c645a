import pytest

from lexitone.errors import LexitoneError
from lexitone.io.ratings import read_ratings, refuse_sentences


@pytest.mark.parametrize(
    "content",
    [
        "fed up\t-0.7\nnull\t0.5\n",
        "term,score\nFed  Up,-0.7\nnull,0.5\n",
        "My word list\r\n\r\nWord;Polarity\r\nfed up;-0,7\r\n;\r\nnull;0,5\r\n",
        "id,score,term\n1,−0.7,fed up\n2,.5,null",
        "id,words,polarity\nA1,fed up,-0.7\nA2,null,0.5\n",
        "fed up;-0,7\nnull;0,5\n",
        "-0.7\tfed up\n0.5\tnull\n",
        "term\tscore\nfed up\t-0.7\nnull\t0.5\n".encode("utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(write, content):
    assert read_ratings(write("words.csv", content)) == {"fed up": -0.7, "null": 0.5}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("good\t0.5\nbad\t35.0\n", "line 2: 35.0 is outside -1 to 1"),
        ("term,score\ngood,high\n", "line 2: 'high' is not a number"),
        ("term,score\ngood,0,5\nbad,1\n", "line 2: more cells"),
        ("term,score\ngood,1\n,0.5\n", "line 3: the term is missing"),
        ("term,a,b\ngood,1,0\n", "several columns hold numbers"),
        ("fed up,-O.7\nsick,0.8\n", "line 1: '-O.7' is not a number"),
        ("dull,low\nsick,0.8\n", "line 1: 'low' is not a number"),
        ("fed up,-0,7\nsick,0,8\n", "line 1: is -0,7 one number"),
        ("code,english,pol\nab,fed up,-0.7\n", "several columns hold words"),
        ("good\nbad\n", "no row holds a term and a number"),
    ],
)
def test_a_bad_row_is_an_error_with_its_place(write, content, problem):
    with pytest.raises(LexitoneError, match=f"words.csv.*{problem}"):
        read_ratings(write("words.csv", content))


def test_a_scale_is_moved_to_ours(write):
    assert read_ratings(write("w.csv", "word,mean,sd\na,1,2\nb,7,2\n"), (1, 9), "Mean") == {"a": -1, "b": 0.5}


def test_sentences_are_no_terms_to_train_on():
    refuse_sentences(["good", "fed up", "not bad at all", "etc.", "a piece of cake"], "terms.csv")
    for sentences in (["we loved it.", "good"], ["the soup was cold and the waiter was rude"]):
        with pytest.raises(LexitoneError, match=r"terms\.csv.*lexitone fit"):
            refuse_sentences(sentences, "terms.csv")
