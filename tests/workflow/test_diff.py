import random
import shutil

import pytest
from helpers import FACTS, OPINIONS, Workflow, json_lines, table
from pages import assert_fits_a_phone_and_a4

import lexitone

MARKUP = "<img src=x onerror=hacked()>"


def articles(start, planted=""):
    """`planted` is a plain word that these articles quote."""
    found = {}
    for number in range(start, start + 60):
        chance = random.Random(number)
        quoted = " ".join(chance.choices(OPINIONS * 3 + FACTS, k=8))
        prose = " ".join(chance.choices(FACTS * 3 + OPINIONS, k=40))
        found[f"{MARKUP} {number}"] = (
            f'Canal Mill. {prose.capitalize()} was "{quoted} {planted} {planted}". Mill on Mill.'
        )
    return found


def counted(folder, *files, **settings):
    (folder / "corpus").mkdir(parents=True)
    for at, each in enumerate(files):
        (folder / "corpus" / f"{at}.jsonl").write_text(json_lines(each))
    workflow = Workflow(folder, corpus="corpus", **{"language": "nl", "shard_mb": 0.03} | settings)
    workflow.run("counts")
    return workflow


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    base = tmp_path_factory.mktemp("diff")
    return counted(base / "a", articles(0), articles(0)), counted(base / "b", articles(100, "harbour"))


def test_the_planted_word_is_listed_with_the_counts_of_each_run(runs, cli):
    (row,) = table(cli("diff", runs[0].out, runs[1].folder))
    assert row["word"] == "harbour" and 0 < float(row["low"]) < float(row["change"]) < float(row["high"])
    every = lexitone.diff(runs[0].out, runs[1].out, fdr=1).set_index("word")
    for run, side in zip(runs, "ab", strict=True):
        counts = {each["word"]: [int(each["quoted"]), int(each["total"])] for each in table(run.read("counts.tsv"))}
        assert every[[f"quoted_{side}", f"total_{side}"]].to_numpy().tolist() == [counts[word] for word in every.index]
    assert len(every) > 20 and every["articles_a"].max() <= 60  # Each article is there twice.
    assert lexitone.diff(runs[1].out, runs[1].out).empty


def test_the_target_and_its_page(runs, new_page):
    first, second = runs
    assert "needs `diff_with`" in second.run("diff", fails=True)
    assert second.stale("diff", diff_with=first.out).keys() == {"diff_runs", "diff"}
    second.run("diff", diff_with=first.out)
    assert [row["word"] for row in table(second.read("diff.tsv"))] == ["harbour"]
    page = new_page(second.out / "diff.html", 360)
    assert "1 of" in page.inner_text(".findings") and "harbour" in page.inner_text(".findings a")
    for side in page.locator(".sides > div").all():
        assert "harbour" in side.locator("blockquote").first.inner_text() and MARKUP in side.inner_text()
    assert_fits_a_phone_and_a4(page)


def test_a_run_without_its_articles_counts_names_the_target_which_brings_them_back(runs, cli, tmp_path):
    copy = Workflow(shutil.copytree(runs[1].folder, tmp_path / "copy"), **runs[1].config)
    for lost in (copy.out / "work" / "counted.json", next(copy.out.glob("work/tokens/*"))):
        lost.unlink()
        assert "build the target `counts`" in cli("diff", runs[0].out, copy.out, fails=True)
    copy.run("counts")
    assert len(table(cli("diff", runs[0].out, copy.out))) == 1


def test_nouns_with_capitals_are_words_of_their_own_and_languages_are_not_mixed(runs, cli, tmp_path):
    german = {
        title: text.replace("harbour", "Harbour").replace('"', "„", 1).replace('"', "“")
        for title, text in articles(0).items()
    }
    run = counted(tmp_path / "de", german, language="de")
    counts = {each["word"]: int(each["total"]) for each in table(run.read("counts.tsv"))}
    every = lexitone.diff(run.out, run.out, fdr=1).set_index("word")["total_a"].to_dict()
    assert {"Harbour", "mill"} <= every.keys() and every.items() <= counts.items()
    assert "differ in `language` (nl and de)" in cli("diff", runs[0].out, run.out, fails=True)
