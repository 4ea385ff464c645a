import itertools

import pytest
from helpers import read_corpus, words_by_kind

from benchmarks.oracles import compare
from lexitone.corpus.article import Drops
from lexitone.corpus.pages import file_pages
from lexitone.text.lookup import get_language

# File -> its language, how many articles it has, and a word that one of them holds.
SAMPLES = {
    "bgwiki-utf16.xml.bz2": ("bg", 1, "календар"),
    "dewiki-2021-mini.xml.bz2": ("de", 2, "philosoph"),
    "enterprise-records.tar.xz": ("en", 9, "physicist"),
    "enwiki-2021-mini.xml.bz2": ("en", 24, "film"),
    "enwiki-2022-no-closing-tag.xml.bz2": ("en", 138, "anarchism"),
    "frwiki-2021-mini.xml.bz2": ("fr", 3, "linguiste"),
    "html-many-languages.tar.xz": ("und", 124, "война"),
    "itwiki-2013.xml.gz": ("it", 481, "armonium"),
    "ja-wikiextractor.xz": ("ja", 48, "日本"),
    "jawiki-2021-mini.xml.bz2": ("ja", 1, "首都"),
    "pages-articles-p2566p2583.multistream.xml.bz2": ("el", 16, "είναι"),
    "wikipedia_en_ray_charles_2015-06.zim": ("en", 84, "single"),
    "zh-wikiextractor.xz": ("zh", 721, "日本"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_real_format_reads_as_prose(shared, name):
    language, count, word = SAMPLES[name]
    articles, drops = read_corpus(shared / "wikipedia" / "formats" / name, language)
    text = " ".join(articles.values())
    assert (len(articles), drops.get("broken")) == (count, None)
    assert word in words_by_kind(text[:500_000], language)["all"].split()
    assert sum(map(text.count, ["{{", "]]", "<ref", "mw-parser"])) <= len(text) / 50_000


def test_a_multistream_index_beside_its_dump_adds_nothing(shared):
    assert read_corpus(next(shared.glob("wikipedia/formats/*multistream-index*"))) == ({}, {})


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("formats/enwiki-2021-mini.xml.bz2", "en"),
        ("formats/dewiki-2021-mini.xml.bz2", "de"),
        ("formats/frwiki-2021-mini.xml.bz2", "fr"),
        ("formats/wikipedia_en_ray_charles_2015-06.zim", "en"),
        *((f"en/html/{year}.tar.xz", "en") for year in (2018, 2019, 2023, 2026)),
    ],
)
def test_the_fast_readers_agree_with_the_oracles(shared, name, language):
    pages = itertools.islice(file_pages(shared / "wikipedia" / name, Drops()), 8)
    assert compare(pages, get_language(language))[0] > 0.995
