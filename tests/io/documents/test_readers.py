import datetime
import gzip
import io
import tarfile

import pytest
from helpers import table
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_documents import (
    CASES,
    document_of,
    everything_in,
    odt_file,
    paragraphs_of,
    pdf_file,
    problem_of,
    word_file,
    zipped,
)

from lexitone.cli.main import main

SAID = "I really don't think this is a good camera at all. The pictures are blurry and the menu is dreadful."
VTT = """WEBVTT
Kind: captions

NOTE a lovely note

intro
00:00.000 --> 00:01.900 align:start
<v Ann>I really<00:00:01.000><c> don&#39;t think</c> this is

00:01.900 --> 00:03.900
I really don't think this is
a <i>good</i> camera at all. [laughs]

NOTE another

last
00:04.000 --> 00:05.000
- The pictures are blurry
and the menu is dreadful.
"""


@pytest.mark.parametrize("name", ["a.vtt", "a.srt", "a.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_subtitles(write, name, encoding):
    source = VTT if name == "a.vtt" else (CASES / "talk.srt").read_text()
    assert paragraphs_of(write(name, source.replace("\n", "\r\n").encode(encoding))) == [SAID]


def test_a_meetings_captions(write):
    said = ["The release was late", "and it is not", "good. I give it\n2"]
    cues = "".join(f"{at}\n0:0:{at}.0 --> 0:0:{at}.9\nJoy Love: {each}\n\n" for at, each in enumerate(said))
    path = write("a.vtt", f"WEBVTT\n\n{cues}".replace("\n", "\r\r\n"))
    assert paragraphs_of(path) == ["The release was late and it is not good. I give it 2"]


@pytest.mark.parametrize(
    "text", ["# of guests: 4\n\n\tIt was awful.", "A day.\n== Notes ==\nBad.", "<Head of sales> Bad [[noise]]."]
)
def test_plain_text_with_a_sign_of_markup_stays_whole(write, text):
    assert document_of(write("a.txt", text)).text == text


def test_markdown(write):
    assert paragraphs_of(CASES / "opening-rule-taken-for-front-matter.md")[0].startswith("The new ferry")
    assert paragraphs_of(write("b.md", "---\nVerdict: poor.\nWe left early.\n\n---\nEnd."))[0].startswith("Verdict")
    assert paragraphs_of(write("c.md", "It has a <script> tag.\n\nBad.")) == ["It has a <script> tag.", "Bad."]
    source = '---\ntitle: "Lunch"\ndate: 2025-03-04\n---\n# Soup\nNot\n**good**.\n\n```\ngreat()\n```\n> Vile.\n'
    document = document_of(write("a.md", source))
    assert document.paragraphs == [("Soup", False), ("Not good.", False), ("Vile.", True)]
    assert document[1:4] == ("Lunch", None, datetime.date(2025, 3, 4))


@pytest.mark.parametrize("name", ["a.wiki", "a.txt"])
def test_wikitext(write, name):
    source = (
        "{{Infobox|name=Great}}\nThe '''pier''' is [[Length|long]].<ref>A superb book</ref> [[Datei:A.jpg|mini|Nett]]\n"
        "{{quote|It is vile.|Mayor}}\n== Uses ==\n* Fishing is poor.\n== References ==\n* A Wonderful Guide\n"
    )
    assert paragraphs_of(write(name, source)) == ["The pier is long.", "“It is vile.”", "Fishing is poor."]


OTHERS = {
    "a.xml": "<a>Good.</a>",
    "a.tex": "\\section{Good}",
    "a.txt": '<?xml version="1.0"?><a>Good.</a>',
    "b.txt": '{"text": "Good."}',
    "a.ipynb": "{}",
    "a.doc": b"\xd0\xcf\x11\xe0\0\0",
    "a.pptx": zipped({"[Content_Types].xml": "", "ppt/a.xml": "Good."}),
    "a.epub": zipped({"mimetype": "application/epub+zip", "a.html": "<p>Good.</p>"}),
    "a.csv": "text\nGood.",
    "a.docx": "Good.",
    "a.odt": "Good.",
    "a.srt": "Good.",
    "a.eml": "Good.",
}


@pytest.mark.parametrize("name", OTHERS)
def test_another_format_is_named_and_never_read_raw(write, name):
    assert problem_of(write(name, OTHERS[name]))


@pytest.mark.parametrize("name", ["notes", "notes.2024", "Talk by Dr. Lee", "a.TXT"])
def test_plain_text_needs_no_suffix(write, name):
    assert paragraphs_of(write(name, "Good.")) == ["Good."]


@pytest.mark.parametrize(
    "name", ["talk.srt", "page-plain.html", "nexis.DOCX", "pdf-real-hyphen.pdf", "base64-mail-scored-raw.eml"]
)
def test_a_document_is_not_taken_for_a_table(cli, name):
    assert "--documents" in cli("score", "--input", CASES / name, fails=True)


def test_a_picture_is_named_and_is_no_fault(write, capsys):
    write("texts/b.png", b"\x89PNG\0")
    assert main(["score", "--fast", "--documents", str(write("texts/a.txt", "Good.").parent)]) == 0
    out, err = capsys.readouterr()
    assert len(table(out)) == 1 and "b.png" in err


FILES = {
    "a.docx": word_file("Good."),
    "a.odt": odt_file("<text:p>Good.</text:p>"),
    "a.pdf": pdf_file(["Good."]),
    "a.rtf": b"{\\rtf1\\ansi Good.\\par}",
    "a.eml": b"From: a@example.org\nContent-Type: text/plain\n\nGood.",
    "a.html": b"<html><body><p>Good.</p></body></html>",
    "a.srt": b"1\n00:00:00,000 --> 00:00:01,000\nGood.\n",
    "a.wiki": b"''Good.''",
}


def test_every_format_inside_archives(write):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in (FILES | {"more.zip": zipped(FILES)}).items():
            (member := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    assert [each.text for each in everything_in(write("a.tgz", gzip.compress(packed.getvalue())))] == ["Good."] * 16


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=25)
@given(st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_a_damaged_file_gives_a_text_or_a_message(tmp_path_factory, name, place, junk, is_cut):
    at, path = int(place * len(FILES[name])), tmp_path_factory.getbasetemp() / f"damaged-{name}"
    path.write_bytes(FILES[name][:at] + junk + FILES[name][at + len(junk) :] * (not is_cut))
    assert len(everything_in(path)) == 1


TOO_LARGE = {
    "a.txt.gz": (lambda: gzip.compress(b"a " * 21_000_000, 1), "40 MB"),
    "a.md": (lambda: "a " * 5_100_000, "10 MB"),
    "a.wiki": (lambda: "a " * 5_100_000, "10 MB"),
    "a.srt": (lambda: "a " * 5_100_000, "10 MB"),
    "a.rtf.gz": (lambda: gzip.compress(b"a" * 51_000_000, 1), "50 MB"),
    "a.html": (lambda: "<p>a" * 310_000, "300,000 tags"),
    "b.html": (lambda: "<div>" * 300 + "a", "nested"),
    "a.docx": (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": b" " * 101_000_000}), "100 MB"),
    "a.odt": (lambda: odt_file("<a/>" * 3_100_000), "tags"),
    "a.pdf": (lambda: pdf_file(["a" * 6_000_000]), "10 MB"),
    "a.eml": (lambda: "From: a" + "\nContent-Type: text/plain" * 1100, "parts"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_limits(write, name):
    make, message = TOO_LARGE[name]
    assert message in problem_of(write(name, make()))


def test_a_file_that_a_document_names_is_not_opened(write):
    secret = write("secret.txt", "Secret.")
    entity = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    content = f"{entity}<a><body><text><p>Good&x;.</p></text></body></a>"
    assert paragraphs_of(write("a.odt", zipped({"mimetype": "", "content.xml": content}))) == ["Good."]
    assert paragraphs_of(write("a.html", f"<html><p>Good.</p><iframe src='{secret.as_uri()}'></iframe>")) == ["Good."]


def test_the_dates_of_documents_can_be_compared(cli, write):
    for year, word in ((2021, "splendid"), (2024, "dreadful")):
        for day in range(1, 7):
            write(f"texts/{year}-{day}.md", f"---\ntitle: We loved it\ndate: {year}-03-0{day}\n---\nIt was {word}.")
    write("texts/undated.txt", "It was fine.")
    scored = write("scored.tsv", cli("score", "--fast", "--documents", "texts"))
    rows = table(cli("compare", "--input", scored, "--by", "date", "--period", "year", "--score", "polarity"))
    assert [(row["group"], float(row["mean"]) > 0) for row in rows if row["group"].isdigit() and row["mean"]] == [
        ("2021", True),
        ("2024", False),
    ]
    assert "no column of text" in cli("compare", "--input", scored, "--by", "date", "--rescore", fails=True)
