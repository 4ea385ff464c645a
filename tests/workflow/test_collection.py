import re

import pytest
from helpers import FACTS, OPINIONS, Workflow, table
from made_up_documents import CASES, pdf_file
from raters import write_answers

import lexitone

ROWS = [(f"The {thing} is {word}.", "ab"[at % 2], at % 2) for thing in FACTS[:3] for at, word in enumerate(OPINIONS)]
CSV = "text,paper,label\n" + "".join(f"{text},{paper},{label}\n" for text, paper, label in ROWS)


def test_a_table_is_scored_in_shards_then_compared_and_evaluated(write, tmp_path):
    write("texts/one.csv", CSV)
    settings = {"collection_shard_rows": 20, "collection_model": "fast", "evaluate_label": "label"}
    workflow = Workflow(tmp_path, collection="texts", compare_by="paper", **settings)
    workflow.run("collection")
    scored = [(row["text"], float(row["polarity"])) for row in table(workflow.read("collection/scored.tsv"))]
    assert scored == [(text, lexitone.score(text, fast=True).polarity) for text, _, _ in ROWS]
    assert float(table(workflow.read("collection/comparison_differences.tsv"))[1]["difference"]) < -0.5
    assert float(table(workflow.read("collection/evaluation_measures.tsv"))[0]["value"]) > 0.95

    assert workflow.stale("collection", compare_by="label").keys() == {"compare_collection", "collection"}
    write("texts/two.csv", CSV)
    stale = workflow.stale("collection")
    assert stale == {
        "split_table": 1,
        "merge_scores": 1,
        "compare_collection": 1,
        "evaluate_collection": 1,
        "collection": 1,
    }


def test_a_sample_is_drawn_and_new_answers_rerun_only_the_comparison(write, tmp_path):
    write("texts/one.csv", CSV)
    settings = {"compare_by": ["paper"], "compare_sample": 16, "compare_score": "polarity", "compare_cluster": "row"}
    workflow = Workflow(tmp_path, collection="texts", collection_model="fast", collection_by_sentence=True, **settings)
    workflow.run("collection")
    page = tmp_path / re.search(r"\S+page.html", workflow.read("collection/sample.txt"))[0]
    truth = {text: "Positive" if label else "Negative" for text, _, label in ROWS}
    write_answers(page, tmp_path / "answers" / "ann.csv", truth.get)
    assert workflow.stale("collection", compare_answers="answers").keys() == {"compare_collection", "collection"}
    workflow.run("collection", compare_answers="answers")
    groups = table(workflow.read("collection/comparison_groups.tsv"))
    assert [(row["group"], float(row["mean"]), row["labelled"]) for row in groups] == [
        ("a", pytest.approx(-1, abs=0.2), "8"),
        ("b", pytest.approx(1, abs=0.2), "8"),
    ]
    write_answers(page, tmp_path / "answers" / "bo.csv", truth.get, "Bo")
    assert workflow.stale("collection", compare_answers="answers").keys() == {"compare_collection", "collection"}


def test_unclear_dates_name_their_setting(write, tmp_path):
    write("texts/a.csv", "text,date\nIt was good.,01/02/2024\nIt was bad.,03/04/2024\n")
    workflow = Workflow(tmp_path, collection="texts", collection_model="fast", compare_by="date")
    assert "`compare_day_first: true`" in workflow.run("collection", fails=True)


def test_documents_are_scored_too(write, tmp_path):
    write("texts/a.md", "A *splendid* bridge.")
    workflow = Workflow(tmp_path, collection="texts", collection_documents=True)
    workflow.run("collection")
    assert [(row["file"], row["tone"]) for row in table(workflow.read("collection/scored.tsv"))] == [
        ("texts/a.md", "positive")
    ]


@pytest.mark.parametrize("key", ["score_input", "collection", "own_words"])
def test_a_run_never_deletes_its_input(write, tmp_path, key):
    path = write("results/scored.csv", CSV)
    assert "the run itself writes" in Workflow(tmp_path).run(fails=True, **{key: path})
    assert path.read_text() == CSV


def test_listed_targets_give_a_row_for_each_mention(write, tmp_path):
    write("texts/one.csv", CSV)
    write("list.csv", f"target,alias\nThing,{FACTS[0]}\nThing,{FACTS[1]}\n")
    settings = {"collection_targets": "list.csv", "compare_by": ["paper", "aspect"], "collection_shard_rows": 20}
    workflow = Workflow(tmp_path, collection="texts", **settings)
    workflow.run("collection")
    rows = table(workflow.read("collection/scored.tsv"))
    expected = lexitone.aspects(tmp_path / "texts/one.csv", targets=tmp_path / "list.csv", mentions=True)
    assert [float(row["polarity"]) for row in rows] == list(expected["polarity"])
    assert len({row["row"] for row in rows}) == len(rows) == 2 * len(OPINIONS)
    assert [row["group"] for row in table(workflow.read("collection/comparison_groups.tsv"))] == [
        "a / Thing",
        "b / Thing",
    ]
    write("list.csv", f"target\n{FACTS[0]}\n")
    assert workflow.stale("collection")["score_shard"]


def test_tables_are_read_as_the_command_reads_them_and_one_bad_file_costs_only_itself(write, tmp_path):
    write("texts/a.csv", "shop,text\nNorth,The room was lovely.\n")
    write("texts/b.csv", "Shop;Text\nSouth;The meal was bad.\n")
    write("texts/c.csv", "id,text\n" + "1,It was good.\n" * 300 + '2,"It is cut')
    write("texts/d.csv", "id,liked,disliked\n1,The lovely room.,The awful meal.\n")
    write("texts/README.txt", "These are our wonderful reviews\n")
    write("texts/about.txt", "Ask the office for more\n")
    workflow = Workflow(tmp_path, collection="texts", collection_model="fast", collection_shard_rows=100)
    said = workflow.run("collection")
    rows = table(workflow.read("collection/scored.tsv"))
    assert [list(row.values())[:2] for row in rows] == [
        ["North", "The room was lovely."],
        ["South", "The meal was bad."],
    ]
    unread = workflow.read("collection/not-read.txt").splitlines()
    assert sorted(line.partition(":")[0] for line in unread) == ["texts/about.txt", "texts/c.csv", "texts/d.csv"]
    assert all(line in said for line in unread) and "`collection_column`: liked, disliked" in said

    workflow.run("collection", collection_column=["liked", "disliked"])
    assert [row["question"] for row in table(workflow.read("collection/scored.tsv"))] == ["liked", "disliked"]
    assert "no file of the collection" in workflow.run("collection", collection_column="none", fails=True)


def test_documents_are_read_as_the_command_reads_them(write, tmp_path, cli):
    write("texts/a.txt", "Еда была ужасной.".encode("cp1251"))
    write("texts/nexis.docx", (CASES / "nexis.DOCX").read_bytes())
    write("texts/scan.pdf", pdf_file([]))
    workflow = Workflow(tmp_path, collection="texts", collection_documents=True, collection_encoding="cp1251")
    assert "scan.pdf" in workflow.run("collection")
    expected = cli("score", "--documents", "texts/a.txt", "texts/nexis.docx", "--encoding", "cp1251")
    assert workflow.read("collection/scored.tsv") == expected and len(table(expected)) == 4
