import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pytest
import zstandard
from helpers import html_page, json_lines, made_up_articles, read_corpus, xml_dump, xml_page
from pyarrow import parquet

from lexitone.corpus.article import Drops
from lexitone.corpus.extract import Extractor, extract_shard
from lexitone.corpus.pages import file_pages
from lexitone.corpus.shards import plan_shards
from lexitone.corpus.store import read_articles
from lexitone.errors import LexitoneError
from lexitone.text.lookup import get_language

TEXT = 'The café was "a joy".'
PAGE = html_page("Harbour", f"<p>{TEXT}</p>").encode()
COMPRESSORS = {"none": bytes, "gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}
MANY = made_up_articles(900)
LONG_DUMP = xml_dump(*(xml_page(*article) for article in MANY.items()))


def tar_of(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def enterprise(version, text, identifier=7, namespace=0):
    body = {"html": f"<p>{text}</p>"} if text else {}
    record = {"identifier": identifier, "name": f"Page {identifier}", "namespace": {"identifier": namespace}}
    return json.dumps(record | {"version": {"identifier": version}, "article_body": body}) + "\n"


FORMATS = {
    "html": PAGE,
    "xml": xml_dump(xml_page("Harbour", TEXT)),
    "utf-16 xml": xml_dump(xml_page("Harbour", TEXT)).decode().encode("utf-16"),
    "json lines": json_lines({"Harbour": TEXT}).encode(),
    "text": TEXT.encode(),
    "windows text": f"{TEXT}\r\n".encode("cp1252"),
    "utf-16 text": TEXT.encode("utf-16"),
    "tar of compressed pages": tar_of({"a/b/Harbour.html.gz": gzip.compress(PAGE), "a/style.css": b"p {}"}),
    "tar of tars": tar_of({"inner.tar": tar_of({"Harbour.html": PAGE})}),
}


@pytest.mark.parametrize("compression", COMPRESSORS)
@pytest.mark.parametrize("kind", FORMATS)
def test_format_and_compression_are_known_by_content(write, kind, compression):
    assert read_corpus(write("Harbour", COMPRESSORS[compression](FORMATS[kind]))) == ({"Harbour": TEXT}, {})


def test_one_broken_page_is_counted_and_skipped(write):
    pages = {"a.html": PAGE[:-30], "b.html.gz": gzip.compress(PAGE)[:-9], "c.html": PAGE, "__MACOSX/._c.html": b"\0"}
    assert read_corpus(write("pages.zip", zip_of(pages))) == ({"Harbour": TEXT}, {"broken": 2})


def test_a_dump_keeps_only_articles(write):
    dump = xml_dump(
        xml_page("Harbour: A History", "First"),
        xml_page("Talk:Harbour", "Chat", 1),
        xml_page("Port", "#WEITERLEITUNG [[Hafen]]"),
        xml_page("Quay", "#перенаправление [[Порт]]"),
        xml_page("Dock", "x", extra='<redirect title="Harbour"/>'),
        xml_page("Empty", ""),
        "<page><title>Bad & broken</title></page>",
        xml_page("Table", "{|\n" + "|-\n| cell\n" * 20_000),
        xml_page("Last", "Whole page"),
    )
    articles, drops = read_corpus(write("dump.xml", dump))
    assert articles == {"Harbour: A History": "First", "Last": "Whole page"}
    assert drops == {"not an article": 1, "redirect": 3, "no prose": 2, "broken": 1}


@pytest.mark.parametrize("parts", [2, 5, 40])
@pytest.mark.parametrize("layout", ["plain", "one stream", "multistream"])
def test_the_parts_of_a_dump_hold_each_page_once(write, layout, parts):
    step = 30_000 if layout == "multistream" else len(LONG_DUMP)
    streams = (bz2.compress(LONG_DUMP[at : at + step], 1) for at in range(0, len(LONG_DUMP), step))
    path = write("dump", LONG_DUMP if layout == "plain" else b"".join(streams))
    pages = [(page.title, page.body) for part in range(parts) for page in file_pages(path, Drops(), part, parts)]
    assert pages == list(MANY.items())


@pytest.mark.parametrize("share", [0.3, 0.99])
@pytest.mark.parametrize("compression", COMPRESSORS)
def test_a_file_cut_short_is_an_error(write, compression, share):
    whole = COMPRESSORS[compression](LONG_DUMP)
    with pytest.raises(LexitoneError, match=r"cut\.xml: the file is truncated"):
        read_corpus(write("cut.xml", whole[: int(len(whole) * share)]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"%PDF-1.4 text", "not a kind of file"),
        ("a.xml", b"<rss><item/></rss>", "neither HTML nor a MediaWiki dump"),
        ("a.csv", b"id,text\n1,hello", "name it .txt"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "b', "truncated"),
        ("a.jsonl", b'{"name": "a"}\n', "no record has a field"),
        ("a.tar", tar_of({"a.html": PAGE, "b.html": PAGE})[:1100], "truncated"),
        ("a.zip", zip_of({"a.html": PAGE})[:-30], "truncated"),
        ("a.parquet", b"PAR1 and no more", "truncated"),
        ("a.zim", b"ZIM\x04 and no more", "truncated"),
        ("a.tar", tar_of({"b": tar_of({"c": tar_of({"d": tar_of({"e": tar_of({"f": PAGE})})})})}), "nested"),
        ("wiki_00", b'<doc id="1" title="A">\nText', "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(write, name, content, cause):
    with pytest.raises(LexitoneError, match=f"{name}: .*{cause}"):
        read_corpus(write(name, content))


def test_parquet_prefers_wikitext_and_splits_by_row_group(tmp_path):
    rows = {"title": list("abc"), "text": ["lost"] * 3, "wikitext": ["{{quote|kept}}"] * 3}
    parquet.write_table(pa.table(rows), tmp_path / "data", row_group_size=1)
    assert read_corpus(tmp_path / "data")[0] == dict.fromkeys("abc", "kept")
    assert [page.title for page in file_pages(tmp_path / "data", Drops(), 0, 2)] == ["a", "c"]


def test_enterprise_keeps_the_highest_version(write, tmp_path):
    first = enterprise(2, "old") + enterprise(9, "new") + enterprise(1, "", 8) + enterprise(1, "talk", 9, 1)
    path = write(
        "dump.tar.gz", gzip.compress(tar_of({"0.ndjson": first.encode(), "1.ndjson": enterprise(5, "mid").encode()}))
    )
    tally = extract_shard(Extractor(get_language("en")), [str(path)], 0, 1, False, tmp_path / "articles")
    assert [article.paragraphs[0].text for article in read_articles(tmp_path / "articles")] == ["new"]
    assert tally["titles"] == [("7:9", "Page 7")]
    assert tally["pages"] == {"kept": 1, "older version": 2, "no prose": 1, "not an article": 1}


def test_straight_marks_in_wikiextractor_output_are_no_evidence(write):
    path = write("wiki_00", '<doc id="1" url="u" title="A">\nA\n\nDas "Werk" ist „gut“.\n</doc>\n')
    assert read_corpus(path, "de")[0] == {"A": "Das Werk ist „gut“."}
    assert '"Werk"' in read_corpus(path, "de", wikiextractor_straight_marks=True)[0]["A"]


def test_the_sample_depends_on_the_seed_and_the_title_alone(write):
    forwards, backwards = write("a.xml", LONG_DUMP), write("b.jsonl", json_lines(dict(reversed(MANY.items()))))
    kept = set(read_corpus(forwards, sample=0.3, seed=4)[0])
    assert 220 < len(kept) < 320
    assert set(read_corpus(backwards, sample=0.3, seed=4)[0]) == kept
    assert set(read_corpus(forwards, sample=0.3, seed=5)[0]) != kept


def test_utf8_is_read_wherever_a_character_falls(write):
    articles, _ = read_corpus(write("a.txt", "x\n" + "the café’s good.\n" * 70_000))
    assert set(" ".join(articles.values()).split()) == {"x", "the", "café’s", "good."}


def revision(text, more=""):
    return (
        f"<revision>{more}" + ('<text deleted="deleted"/>' if text is None else f"<text>{text}</text>") + "</revision>"
    )


@pytest.mark.parametrize("last", [[], [None]], ids=["whole", "deleted"])
@pytest.mark.parametrize("older", [0, 40])
def test_a_history_gives_its_newest_text(write, older, last):
    history = "".join(map(revision, ["old " * 250_000] * older + ["Newest", *last]))
    as_json = revision('{"a": "b c"}', "<model>json</model>")
    pages = (f"<page><title>{title}</title><ns>0</ns>{body}</page>" for title, body in (("A", history), ("B", as_json)))
    assert read_corpus(write("a.xml", xml_dump(*pages, xml_page("C", "Next")))) == (
        {"A": "Newest", "C": "Next"},
        {"no prose": 1},
    )


def test_a_huge_record_is_skipped(write):
    lines = json_lines({"A": "First", "B": "x" * 34_000_000, "C": "Last"})
    assert read_corpus(write("a.jsonl", lines)) == ({"A": "First", "C": "Last"}, {"broken": 1})


def test_a_page_in_two_enterprise_chunks_meets_itself_in_one_job(write):
    chunks = [
        write(f"chunk_{n}.tar.gz", gzip.compress(tar_of({"a.ndjson": enterprise(n, "text").encode()}))) for n in (1, 2)
    ]
    assert [len(shard.files) for shard in plan_shards(dict.fromkeys(map(str, chunks), True), 1e6)] == [2]


def test_structured_contents_are_read(write):
    parts = [
        {"type": "paragraph", "value": TEXT},
        {"type": "list", "has_parts": [{"type": "paragraph", "value": "An item"}]},
    ]
    record = {"identifier": 1, "name": "Harbour", "sections": [{"type": "section", "has_parts": parts}]}
    assert read_corpus(write("a.jsonl", json.dumps(record))) == ({"Harbour": TEXT}, {})


def test_wikiquote_is_refused(write):
    dump = xml_dump(xml_page("A", "* So sad")).replace(b"<siteinfo>", b"<siteinfo><dbname>dewikiquote</dbname>")
    with pytest.raises(LexitoneError, match="Wikiquote"):
        read_corpus(write("a.xml", dump))


@pytest.mark.parametrize(
    ("code", "segmenter"), [("zh-min-nan", ""), ("wuu", "jieba"), ("gan", "jieba"), ("zh-yue", "jieba")]
)
def test_each_chinese_wiki_gets_its_segmenter(code, segmenter):
    assert get_language(code).segmenter == segmenter


def test_one_file_parsed_on_several_cores_gives_the_same_articles(write, tmp_path, monkeypatch):
    path = write("a.xml.gz", gzip.compress(LONG_DUMP))
    monkeypatch.setattr("lexitone.corpus.extract.BATCH_BYTES", 20_000)
    monkeypatch.setattr("lexitone.io.processes.usable_cores", lambda: 2)
    extract_shard(Extractor(get_language("en")), [str(path)], 0, 1, False, tmp_path / "articles")
    assert list(read_articles(tmp_path / "articles")) == list(Extractor(get_language("en")).read([path]))
