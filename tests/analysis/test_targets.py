"""Following the user's own list of targets."""

import pandas as pd
import pytest
from helpers import table

import lexitone
from lexitone.analysis.target_lists import read_targets
from lexitone.analysis.term_finder import TermFinder

LIST = "target,alias\nAna Ruiz,Ruiz\nAna Ruiz,@ana_r\nBen Holt,Holt\nCy Dale,\n"


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("tea", "TEA, steak, teas and Tea's price", ["TEA", "Tea"]),
        ("Ana Ruiz", "ana\u00a0ruiz and Ana\n  Ruiz", ["ana\u00a0ruiz", "Ana\n  Ruiz"]),
        ("José", "Jose\u0301, JOSÉ and Josépha", ["Jose\u0301", "JOSÉ"]),
        ("Strauß", "STRAUSS und Straußenei", ["STRAUSS"]),
        ("İzmir", "İZMİR ve izmir", ["İZMİR", "izmir"]),
        ("O'Neil", "O’Neil", ["O’Neil"]),
        ("AT&T", "AT&amp;T", ["AT&amp;T"]),
        ("Don", "Don's friends don't", ["Don"]),
        ("C++", "C++ and C", ["C++"]),
        ("Τσίπρας", "ΤΣΊΠΡΑΣ", ["ΤΣΊΠΡΑΣ"]),
        ("Иван", "ИВАН и Иванов, диван", ["ИВАН"]),
        ("राम", "राम को आराम और रामायण", ["राम"]),
        ("علي", "علي وعلي تعليم عليه", ["علي", "علي"]),
        ("דן", "דן ודן ירדן", ["דן", "דן"]),
        ("민수", "민수는 김민수 민수기", ["민수"]),
        ("パン", "パンとパンダとジャパン", ["パン"]),
        ("苹果", "我爱苹果手机", ["苹果"]),
        ("iPhone", "这个iphone很好", ["iphone"]),
    ],
)
def test_a_term_is_found_as_whole_words_in_every_script(term, text, found):
    assert [text[start:end] for _, (start, end) in TermFinder([term]).find(text)] == found


def test_the_longest_alias_wins():
    assert [key for key, _ in TermFinder(["Ana", "Ana Ruiz", "Ruiz"]).find("Ana Ruiz, Ana Ruizo")] == [
        "ana ruiz",
        "ana",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Our list\n\n Alias ;TARGET\nRuiz;Ana Ruiz\n@ana_r;ana ruiz\n\nHolt;Ben Holt\n;Cy Dale\n",
        "target\taliases\tparty\nAna Ruiz\tRuiz; @ana_r\tGreen\nBen Holt\tHolt\tRed\nCy Dale\t\t\n",
        "target,alias 1,alias 2\nAna Ruiz,Ruiz\n,,@ana_r\nBen Holt,Holt,\nCy Dale,,\n",
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(write, content):
    assert read_targets(write("b.csv", content)) == read_targets(write("a.csv", LIST))


def test_a_list_can_come_from_python(write):
    expected = read_targets(write("a.csv", LIST))
    assert read_targets(pd.read_csv(write("a.csv", LIST))) == expected
    assert read_targets({"Ana Ruiz": ["Ruiz", "@ana_r"], "Ben Holt": "Holt", "Cy Dale": []}) == expected
    assert read_targets(["Cy Dale"]) == read_targets(write("names.txt", "Cy Dale\n")) == {"cy dale": "Cy Dale"}
    assert len(read_targets(write("shops.txt", "Walmart\nTarget\nCostco\n"))) == 3


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (f"{LIST}Dan Holt,HOLT\n", "line 6: 'HOLT' stands for both"),
        ("Ana Ruiz,Ruiz\nBen Holt,Holt\n", "put the headings"),
        ("target,nickname\nAna Ruiz,Ruiz\n", "no column is called `alias`"),
        (f"```\n{LIST}```\n", "line \\d: '```' is no name"),
        ("target,alias\n", "names no target"),
    ],
)
def test_an_unclear_list_is_refused(write, content, problem):
    with pytest.raises(lexitone.LexitoneError, match=problem):
        read_targets(write("a.csv", content))


def test_every_mention_counts_with_its_own_sentence(write):
    text = "I admire RUIZ, but Holt is a disgrace.  Ana Ruiz wasn&#39;t there. @ana_r is wonderful."
    rows = lexitone.aspects(
        ["See https://x.org/holt-wins or @holt_fan.", text], targets=write("list.csv", LIST), mentions=True
    )
    assert rows[["row", "mention", "aspect"]].to_numpy().tolist() == [
        [2, "RUIZ", "Ana Ruiz"],
        [2, "Holt", "Ben Holt"],
        [2, "Ana Ruiz", "Ana Ruiz"],
        [2, "@ana_r", "Ana Ruiz"],
    ]
    assert list(rows["tone"][[0, 1, 3]]) == ["positive", "negative", "positive"]
    assert list(rows["sentence"][2:]) == ["Ana Ruiz wasn&#39;t there.", "@ana_r is wonderful."]


@pytest.mark.parametrize("fast", [False, True])
def test_a_listed_target_has_its_row_however_seldom_it_is_named(write, fast):
    found = lexitone.aspects(["Holt is awful."], targets=write("list.csv", LIST), model=lexitone.load(fast=fast))
    assert found.set_index("aspect")["count"].to_dict() == {"Ben Holt": 1, "Ana Ruiz": 0, "Cy Dale": 0}
    assert (
        len(lexitone.aspects(pd.DataFrame({"text": ["No."], "a": "b"}), by="a", targets=["Holt"], column="text")) == 1
    )


def test_two_commands_show_how_each_outlet_treats_each_candidate(cli, write):
    lines = [
        f"{outlet},2024-0{month}-1{day},{liked} is superb. {other} is a disgrace. I admire {liked}.\n"
        for outlet, liked, other in (("Post", "Ruiz", "Holt"), ("Star", "Holt", "Ruiz"))
        for month in (1, 2)
        for day in range(4)
    ]
    news, targets = write("news.csv", "outlet,date,text\n" + "".join(lines)), write("list.csv", LIST)
    write("mentions.tsv", cli("aspects", "--input", news, "--targets", targets, "--mentions"))
    command = "compare --input mentions.tsv --by outlet --by aspect --by date --period month --report a.html".split()
    groups = table(cli(*command))
    assert len(groups) == 8 and groups == table(cli(*command, "--cluster", "row"))
    assert all((float(row["mean"]) > 0) == ((row["outlet"] == "Post") == ("Ruiz" in row["aspect"])) for row in groups)
    assert "cannot be scored again" in cli(*command, "--rescore", fails=True)
