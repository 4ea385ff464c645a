"""Only stale outputs rebuild, and all of them do: on the real DAG, in a language that needs no download."""

import os
import shutil
from contextlib import contextmanager

import pytest
from helpers import FACTS, OPINIONS, ROOT, Workflow, json_lines, made_up_articles, table

READING = {"sample_articles", "count_tokens", "weigh_quotations", "merge_counts", "excerpt", "train_fasttext"}
MARKUP = '<img src=x onerror="hacked()"></script>'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A finished run of a copy of the code, in a folder with a space and an accent."""
    base = tmp_path_factory.mktemp("staleness") / "mes données"
    for part in ("src", "rules", "scripts", "envs", "profiles"):
        shutil.copytree(ROOT / part, base / "code" / part)
    for part in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / part, base / "code")
    (base / "corpus").mkdir()
    for number in (0, 1):
        articles = {f"{MARKUP} {title}": text for title, text in made_up_articles(30, 30 * number).items()}
        (base / "corpus" / f"{number}.jsonl").write_text(json_lines(articles))
    (base / "rated.csv").write_text("".join(f"{word},{at % 2 - 0.5}\n" for at, word in enumerate(OPINIONS)))
    (base / "gold.csv").write_text("".join(f"{word} {FACTS[0]},{at % 2}\n" for at, word in enumerate(OPINIONS)))
    (base / "texts.csv").write_text("id;text\n1;lovely harbour\n")
    (base / "stop.txt").write_text("the\nwas\n")
    own_files = {"polarity_training": "rated.csv", "polarity_benchmarks": "gold.csv", "score_input": "texts.csv"}
    workflow = Workflow(
        base, base / "code", corpus="corpus", language="nl", stop_words="stop.txt", rated_words=300, **own_files
    )
    workflow.run()
    return workflow


@contextmanager
def edited(path, old, new):
    """The file keeps its time, as when an older copy is put in its place."""
    content, status = path.read_text(), path.stat()
    assert old in content
    try:
        path.write_text(content.replace(old, new, 1))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
        yield
    finally:
        path.write_text(content)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_the_run_gives_what_the_corpus_and_the_users_files_say(built):
    lexicon = table(built.read("lexicon.tsv"))
    assert {row["word"] for row in lexicon[:10]} == set(OPINIONS)
    assert {row["word"] for row in lexicon[10:]} == set(FACTS)
    assert all(float(row["low"]) <= float(row["subjectivity"]) <= float(row["high"]) for row in lexicon)
    assert float(table(built.read("metrics/polarity.tsv"))[0]["tau_all"]) > 0.7
    assert float(built.read("scored.csv").splitlines()[1].split(",")[3]) > 0.2


def test_a_title_stays_text_in_the_report(built, new_page):
    page = new_page(built.out / "report.html")
    page.locator("#rows button").first.click()
    assert MARKUP in page.locator("#rows cite").first.inner_text()
    assert str(built.folder) not in built.read("report.html")


def test_a_second_run_does_nothing(built):
    assert "Nothing to be done" in built.run()


@pytest.mark.parametrize("setting", [{"threshold": 30}, {"stop_words": ["river"]}])
def test_a_threshold_or_stop_list_reads_no_article(built, setting):
    assert built.stale("lexicon", **setting).keys() == {
        "build_lexicon",
        "estimate_expressions",
        "merge_examples",
        "lexicon",
    }
    assert not READING & built.stale(**setting).keys()


def test_a_setting_reruns_what_reads_it(built):
    assert built.stale(score_column="text").keys() == {"score_file", "write_report", "all"}
    assert built.stale("counts", languages={"nl": {"marks": ["«»"]}}).keys() == {
        "count_tokens",
        "merge_counts",
        "counts",
    }
    assert built.stale("counts", sample=0.5)["sample_articles"] == 2
    assert not built.stale(contact="ann@example.org")


def test_a_new_corpus_file_is_the_only_one_parsed(built):
    added = built.folder / "corpus" / "00.jsonl"
    added.write_text(json_lines(made_up_articles(3, 900)))
    try:
        stale = built.stale()
    finally:
        added.unlink()
    assert (stale["sample_articles"], stale["count_tokens"], stale["build_lexicon"]) == (1, 1, 1)


def test_a_removed_corpus_file_leaves_the_counts(built):
    assert built.stale("counts", corpus="corpus/0.jsonl")["merge_counts"] == 1


def test_an_edited_file_reruns_what_depends_on_it(built):
    with edited(built.folder / "corpus" / "1.jsonl", "river", "canal"):
        assert built.stale("counts") == {"sample_articles": 1, "count_tokens": 1, "merge_counts": 1, "counts": 1}
    with edited(built.folder / "stop.txt", "was", "mill"):
        assert built.stale("lexicon").keys() == {"build_lexicon", "estimate_expressions", "merge_examples", "lexicon"}
    with edited(built.folder / "gold.csv", ",1", ",0"):
        assert "evaluate_polarity" in (stale := built.stale()) and "build_model" not in stale


def test_an_edited_module_reruns_what_imports_it_and_a_comment_nothing(built):
    package = built.root / "src" / "lexitone"
    with edited(package / "report" / "figures.py", "dpi=150", "dpi=151"):
        assert built.stale().keys() == {"draw_figure", "write_report", "all"}
    with edited(package / "text" / "quotes.py", "MAX_OPEN_MARKS = 8", "MAX_OPEN_MARKS = 9"):
        assert built.stale("counts") == {"count_tokens": 2, "merge_counts": 1, "counts": 1}
    with edited(package / "corpus" / "zim.py", "import", "import os\nimport"):
        assert not built.stale("counts")
    with edited(package / "report" / "report.css", "16px", "17px"):
        assert built.stale().keys() == {"write_report", "all"}
    with edited(package / "corpus" / "html.py", "# Most opening tags recur on every page.", "# Reworded."):
        assert not built.stale()
    with (
        edited(package / "text" / "languages" / "th.toml", "segmenter =", "# A comment.\nsegmenter ="),
        edited(package / "io" / "streams.py", "CHUNK_BYTES = 1 << 20", "CHUNK_BYTES = 1 << 19"),
        edited(package / "corpus" / "extract.py", "BATCH_BYTES = 4_", "BATCH_BYTES = 5_"),
    ):
        assert not built.stale()
    with edited(package / "io" / "wiki" / "wikitext.py", "{3,30}", "{3,31}"):
        assert "sample_articles" in built.stale("counts")


def test_snakemakes_own_views_work(built):
    assert "sample_articles" in built.run("--dag") and "write_report" in built.run("--rulegraph")
    built.run("--report", "audit.html")
    assert "quote_scores.png" in (built.folder / "audit.html").read_text()
