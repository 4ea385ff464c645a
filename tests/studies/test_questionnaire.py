from collections import Counter

import pytest
from helpers import table

from lexitone.io.files import write_json
from lexitone.studies.keys import PoolTooSmall, make_key
from lexitone.studies.questionnaire import ANSWERS, draw_questionnaire

SCORES = {f"w{number}": number / 1000 for number in range(1000)}
MPQA = {f"w{number}": ("strong" if number % 20 else "weak", 0) for number in range(0, 1000, 10)}
SIZES = {"controls": 20, "words": 80, "high_bucket": 100}
# The votes of the thesis's Table 5.
VOTES = {"folky": (1, 6, 2, 1), "lune": (3, 0, 0, 7), "toleration": (4, 4, 2, 0)}
COLUMNS = {word: list(Counter(dict(zip(ANSWERS, votes, strict=True))).elements()) for word, votes in VOTES.items()}
COLUMNS |= {"dire": [ANSWERS[2]] * 10, "plain": [ANSWERS[3]] * 10}


def draw(seed=0, **sizes):
    return draw_questionnaire(
        SCORES, MPQA, {word: SCORES[word] for word in MPQA}, lambda _: ["a gloss"], SIZES | sizes, seed
    )


def test_the_draw_follows_the_thesis():
    questions = draw()["questions"]
    assert Counter(question["group"] for question in questions) == {"control": 20, "high": 30, "medium": 30, "low": 20}
    for question in questions:
        score, group = question["quote_score"], question["group"]
        assert (question["items"][0] in MPQA) == (group == "control")
        assert {"high": score > 0.888, "medium": 0.499 < score < 0.889, "low": score < 0.5}.get(group, True)
        assert group != "control" or (score > 0.499) == (question["mpqa"] == "strong")
    assert draw() == draw() != draw(1)


def test_too_small_a_pool_says_what_to_do():
    with pytest.raises(PoolTooSmall, match=r"needs 99 control words.*questionnaire_controls"):
        draw(controls=99)


@pytest.fixture
def score(cli, write, tmp_path):
    groups = {"folky": "high", "lune": "low", "toleration": "low", "dire": "control", "plain": "control"}
    controls = {"dire": {"mpqa": "strong"}, "plain": {"mpqa": "weak"}}
    questions = [
        {"items": [word], "group": group, "quote_score": 0.25, **controls.get(word, {})}
        for word, group in groups.items()
    ]
    write_json(tmp_path / "key.json", make_key("questionnaire", questions, 0))
    return lambda content, *more, fails=False: cli(
        "study",
        "score",
        "questionnaire",
        write("answers.csv", content),
        "--key",
        tmp_path / "key.json",
        *more,
        fails=fails,
    )


def form(separator=",", heading="{}"):
    """A Google Forms export, with one careless rater at the end."""
    rows = [["Timestamp", *map(heading.format, COLUMNS)]]
    rows += [["2026/01/02 10:00", *answers] for answers in zip(*COLUMNS.values(), strict=True)]
    rows += [["2026/01/03 10:00", *[ANSWERS[2]] * 3, ANSWERS[0], ANSWERS[2]]]
    return "".join(separator.join(row) + "\r\n" for row in rows)


LONG = "rater,word,answer\n" + "".join(
    f"r{n},{word},{each}\n" for word in COLUMNS for n, each in enumerate(COLUMNS[word])
)


@pytest.mark.parametrize(
    "content",
    [form(), form(heading="How subjective? [{}]"), form(";").replace("'", "’").upper().encode("cp1252"), LONG],
    ids=["form", "grid", "another locale", "long"],
)
def test_the_thesis_table_5(score, content):
    votes = {row["word"]: row for row in table(score(content))}
    assert {word: tuple(int(votes[word][answer]) for answer in ANSWERS) for word in VOTES} == VOTES
    assert [votes[word]["outcome"] for word in VOTES] == ["Mildly subjective", "Objective", "ambiguous"]


def test_ambiguous_words_and_careless_raters_are_left_out(score):
    assert [(row["bucket"], row["Objective"], row["sum"]) for row in table(score(form(), "--table", "counts"))] == [
        ("low", "1", "1"),
        ("medium", "0", "0"),
        ("high", "0", "1"),
    ]
    assert Counter(row["kept"] for row in table(score(form(), "--table", "raters"))) == {"True": 10, "False": 1}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (form().replace("Objective", "Perhaps", 1), "row 2, column B: 'Perhaps' is not one of"),
        (form().replace("lune", "luna"), "row 1, column C: 'luna' was not asked"),
        (LONG + "r0,folky,Strongly subjective\n", "row 52, column C: this rater has already answered"),
        ("word,answer\nfolky,\nlune,\n", "holds no answers"),
    ],
    ids=range(4),
)
def test_an_unknown_answer_or_item_is_an_error_with_its_place(score, content, problem):
    error = score(content, fails=True)
    assert "answers.csv" in error and problem in error
