import io
import zipfile

import docx
import pytest
from helpers import table
from matplotlib.figure import Figure

import lexitone
from lexitone.cli.main import main

TEXT = "The soup was dreadful. We left early."


def word_file():
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(TEXT)
    document.save(file)
    return file.getvalue()


def pdf_file():
    figure, file = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, TEXT)
    figure.savefig(file, format="pdf")
    return file.getvalue()


def test_every_format_gives_the_same_row_also_inside_an_archive(cli, write, tmp_path):
    page = f"<html><nav>Lovely menu</nav><script>great()</script><p>{TEXT}</p></html>"
    files = {"a.txt": TEXT, "b.md": "The soup was **dreadful**. We left [early](http://x.org/good).", "c.html": page}
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, content in (files | {"d.docx": word_file(), "e.pdf": pdf_file()}).items():
            archive.write(write(f"texts/{name}", content), name)
    rows = table(cli("score", "--fast", "--documents", "texts", "all.zip"))
    assert len(rows) == 10 and {row["file"] for row in rows} > {"texts/d.docx", "all.zip/e.pdf"}
    assert {float(row["polarity"]) for row in rows} == {lexitone.score(TEXT, fast=True).polarity}


def test_an_unreadable_file_is_named_and_the_rest_are_scored(write, capsys):
    good, bad = write("a.txt", TEXT), write("b.pdf", b"%PDF-1.4 cut short")
    assert main(["score", "--fast", "--documents", str(good), str(bad)]) == 1
    out, err = capsys.readouterr()
    assert "b.pdf" in err and table(out)[0]["tone"] == "negative"
    with pytest.warns(UserWarning, match=r"b\.pdf"):
        assert len(lexitone.score_documents([good, bad]).attrs["unreadable"]) == 1


def test_sentences_have_offsets_and_the_document_is_not_repeated(cli, write):
    rows = table(cli("score", "--documents", write("a.txt", TEXT), "--by-sentence"))
    assert [TEXT[int(row["start"]) : int(row["end"])] for row in rows] == [row["sentence"] for row in rows]
    assert len(rows) == 2 and TEXT not in rows[0].values()


@pytest.mark.parametrize("marks", ['""', "“”", "‘’"])
def test_the_writer_is_told_from_the_people_quoted(cli, write, marks):
    path = write("a.txt", f"The council met on Monday. One member said: {marks[0]}This plan is a disgrace.{marks[1]}")
    own, quoted = (table(cli("score", "--documents", path, "--voice", voice))[0] for voice in ("own", "quoted"))
    assert float(own["subjectivity"]) < 0.5 < float(quoted["subjectivity"]) and quoted["tone"] == "negative"
    assert 0.25 < float(own["quoted_share"]) < 0.5
