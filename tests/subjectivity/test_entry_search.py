import json

import pytest
from helpers import table

import lexitone
from lexitone.subjectivity.entry_search import SHIPPED_LEXICON
from lexitone.subjectivity.stored_run import COLUMNS

HEADER = "word\tquoted\ttotal\tquote_score\tsubjectivity\tlow\thigh"


def test_the_shipped_lexicon_is_small():
    assert 1e6 < sum(path.stat().st_size for path in SHIPPED_LEXICON.iterdir()) <= 5e6


def test_an_entry_has_its_figures_and_real_quotations(cli):
    (row,) = map(json.loads, cli("lookup", "Dreadful", "--format", "jsonl").splitlines())
    assert list(row)[: len(COLUMNS)] == list(COLUMNS) and row["word"] == "dreadful"
    assert row["quote_score"] == pytest.approx(row["quoted"] / row["total"], abs=1e-5)
    assert row["low"] < row["subjectivity"] < row["high"] and row["percentile"] > 95 and row["polarity"] < -0.5
    assert len(row["quotations"]) == 2 and all(
        "dreadful" in each["text"] and each["article"] for each in row["quotations"]
    )
    card = cli("lookup", "dreadful", "--format", "table")
    assert f"{row['quoted']} of {row['total']} uses" in card and row["quotations"][0]["article"] in " ".join(
        card.split()
    )


def test_puffery_and_weasel_words_are_loaded():
    puffery = lexitone.lookup("legendary renowned iconic prestigious arguably allegedly notorious".split())["loaded"]
    plain = lexitone.lookup("bridge village killed wrote northern null".split())["loaded"]
    assert puffery.min() > 0.25 and plain.max() < 0.1


def test_one_row_a_query_whatever_is_found(cli):
    queries = ["waste of time", "wastes of time", "swaggers", "legendery", "the", "cruel inhuman", "", "=1+1"]
    rows = lexitone.lookup(queries)
    assert list(rows["query"]) == queries and list(rows["total"].notna()) == [True] * 3 + [False] * 5
    assert list(rows["word"][:3]) == ["waste of time", "waste of time", "swagger"]
    assert "legendary" in rows["note"][3] and "stop word" in rows["note"][4]
    assert "at most 100" in cli("lookup", "a " * 100, fails=True)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        *((each, "stop words") for each in ("she", "not", "should", "of the")),
        ("James", "names"),
        ("Carter", "names"),
        ("123", "no word"),
    ],
)
def test_no_other_word_stands_in_for_one_that_is_left_out(query, reason):
    ((_, row),) = lexitone.lookup(query).iterrows()
    assert row["word"] == query and reason in row["note"]


def test_the_nearest_form_is_the_longest():
    assert list(lexitone.lookup(["wined", "swaggers"])["word"]) == ["wine", "swagger"]


def test_a_lexicon_that_does_not_say_its_language_is_not_read_as_english(write, tmp_path):
    write("shared/lexicon.tsv", f"{HEADER}\nbell\t1\t20\t0.05\t0.1\t0\t0.2\n")
    write("shared/quotations.tsv", "word\ttext\tarticle\n")
    with pytest.warns(UserWarning, match="its language"):
        assert list(lexitone.lookup(["bell", "belles"], tmp_path / "shared")["total"].notna()) == [True, False]


def test_a_lexicon_of_an_earlier_release_opens_and_names_the_target(write, cli, tmp_path):
    write("results/lexicon.tsv", f"{HEADER}\nEssen\t1\t20\t0.05\t0.1\t0\t0.2\nessen\t2\t10\t0.2\t0.1\t0\t0.2\n")
    with pytest.warns(UserWarning, match="target `lexicon`"):
        assert list(lexitone.lookup(["essen", "Essen", "ESSEN"], tmp_path / "results")["total"]) == [10, 20, 20]
    assert table(cli("lookup", "essen", "--lexicon", "results/lexicon.tsv"))[0]["loaded"] == ""
    assert "quoted in 2 of 10" in cli("lookup", "essen", "--lexicon", ".", "--format", "table")
    (tmp_path / "empty").mkdir()
    assert "target `lexicon`" in cli("lookup", "essen", "--lexicon", "empty", fails=True)
