import random

import pytest
from helpers import made_up_articles, xml_dump, xml_page

from lexitone.corpus.article import Article
from lexitone.corpus.excerpt import draw_excerpt
from lexitone.corpus.shards import plan_shards
from lexitone.errors import LexitoneError
from lexitone.io.finding import find_files
from lexitone.text.spans import Paragraph


def test_folders_are_searched_without_side_files_or_repeats(write, tmp_path):
    page = write("c/deep/a.html", "x")
    for name in ("c/.DS_Store", "c/README.md", "c/a_files/b.html", "c/out/counts.tsv"):
        write(name, "x")
    (tmp_path / "c" / "loop").symlink_to(tmp_path / "c")
    assert list(find_files([f"{tmp_path}/c", f"{tmp_path}/c/*/a.html"], f"{tmp_path}/c/out")) == [str(page)]


def test_a_missing_corpus_is_named():
    with pytest.raises(LexitoneError, match="nowhere: no such file"):
        find_files(["nowhere"])


def test_new_files_never_disturb_old_bundles(write, tmp_path):
    def plan(earlier=()):
        return set(plan_shards(find_files([f"{tmp_path}/c"]), 5, [list(shard.files) for shard in earlier]))

    for number in range(60):
        write(f"c/{number}.html", "x")
    before = plan()
    added = write("c/30a.html", "x")
    assert len(before) == 2
    assert [shard.files for shard in plan(before) - before] == [(str(added),)]
    assert before < plan(before)


def test_a_large_dump_is_split(write, tmp_path):
    dump = write("dump.xml", xml_dump(*(xml_page(*each) for each in made_up_articles(200).items())))
    assert [shard.part for shard in plan_shards({str(dump): False}, dump.stat().st_size / 30)] == [
        0,
        1,
        2,
        3,
    ]


def test_the_excerpt_is_bounded_and_ignores_order():
    articles = [Article(title, title, [Paragraph(text)]) for title, text in made_up_articles(300).items()]
    excerpt = draw_excerpt(articles, 2000, 1)
    assert 12_000 <= sum(len(each.paragraphs[0].text) for each in excerpt) < 13_000
    assert draw_excerpt(random.Random(0).sample(articles, 300), 2000, 1) == excerpt
