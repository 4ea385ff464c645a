"""The report of `compare`, in Chromium."""

import io

import numpy as np
import pandas as pd
import pypdf
import pytest
from helpers import FACTS, missing, table
from pages import assert_fits_a_phone_and_a4

import lexitone
from lexitone.report.comparison_figure import draw_figures
from lexitone.report.comparison_words import findings
from lexitone.report.fonts import fonts_for

MARKUP = "<img src=x onerror=hacked()> $x^$"


def test_the_report_says_what_differs_and_what_drives_it(cli, new_page, tmp_path):
    texts = {MARKUP: "The {} was superb.", "other": "We love a profit, but the {} was dreadful, dreadful."}
    frame = pd.DataFrame(
        [(shop, text.format(each)) for shop, text in texts.items() for each in FACTS], columns=["shop", "text"]
    )
    frame.to_csv(tmp_path / "in.csv", index=False)
    found = table(cli("compare", "--input", "in.csv", "--by", "shop", "--report", "out.html"))
    assert [float(row["mean"]) for row in found] == lexitone.compare(frame, "shop").groups["mean"].tolist()
    page = new_page(tmp_path / "out.html", width=390)
    finding = page.locator(".findings li", has_text="more positive")
    assert (
        finding.inner_text().startswith(f"“{MARKUP}” is more positive than “other”, by 1.")
        and finding.bounding_box()["y"] < 500
    )
    assert "No groups differ in subjectivity" in page.inner_text(".findings")
    assert page.locator(".contrast", has_text="Polarity:").locator("p b").all_inner_texts() == ["superb", "dreadful"]
    assert all(each in page.inner_text("#methods") for each in ("the context model", "Lexitone 0.", "30 texts", "Holm"))
    assert MARKUP in page.inner_text("table") and page.evaluate(
        "document.images.length == 1 && document.images[0].naturalWidth"
    )
    assert page.evaluate("document.images[0].width / document.images[0].naturalWidth") * 12 >= 11  # The text's pixels.
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(box => box.scrollWidth <= box.clientWidth)")
    assert_fits_a_phone_and_a4(page)
    assert "would overwrite" in cli("compare", "--input", "in.csv", "--by", "shop", "--report", "in.csv", fails=True)


def test_the_evidence_has_the_tables_own_scores(cli, write, tmp_path):
    texts = {
        "a": 'The {} is shut. "It is a wonderful, glorious triumph," he said.',
        "b": 'The {} is lovely, and no "filthy horror".',
    }
    rows = [(paper, text.format(each)) for paper, text in texts.items() for each in FACTS]
    pd.DataFrame(rows, columns=["paper", "text"]).to_csv(tmp_path / "in.csv", index=False)
    write("own.tsv", cli("score", "--fast", "--input", "in.csv", "--voice", "own"))
    cli("compare", "--input", "own.tsv", "--by", "paper", "--report", "out.html")
    page = (tmp_path / "out.html").read_text()
    assert "<b><bdi>lovely" in page and "glorious" not in page and "filthy" not in page
    assert "the word model" in page and "own words, outside quotations" in page


def test_chance_is_seldom_a_finding_and_gets_no_explanation(tmp_path):
    chance, false_findings = np.random.default_rng(0), 0
    for _ in range(40):
        frame = pd.DataFrame({"shop": np.arange(400) % 8, "polarity": chance.uniform(-1, 1, 400)})
        false_findings += not findings(lexitone.compare(frame, "shop"))[0].startswith("No groups differ")
    assert false_findings <= 4
    frame = frame.assign(date=pd.date_range("2023", periods=400), text="The soup was lovely.")
    lexitone.compare(frame, "date", report=tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text()
    assert "no trend in polarity" in page and "lovely" not in page and "[name the model" in page


def comparison(names):
    return lexitone.compare(pd.DataFrame({"name": names * 3, "polarity": 0.5}), "name")


def test_a_saved_figure_shows_every_script():
    names = ["人民日报", "조선일보", "दैनिक जागरण"]
    if fonts_for(names)[1]:
        missing("needs fonts for Chinese, Korean and Hindi")
    figures = draw_figures(comparison(names))
    assert not figures.notes and b"LastResort" not in figures.files["pdf"] and b"CJK" in figures.files["pdf"]


def test_a_name_with_no_font_is_numbered_and_not_boxed(monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    figures = draw_figures(comparison(["Post", "人民日报"]))
    assert "Group 2 is 人民日报" in figures.notes[0] and "人民日报".encode() in figures.files["svg"]
    assert "Group 2" in pypdf.PdfReader(io.BytesIO(figures.files["pdf"])).pages[0].extract_text()


def test_long_names_stay_apart():
    start = "The Department of Very Long Administrative Names " * 3
    drawn = draw_figures(comparison([f"{start}North", f"{start}South"])).files["svg"]
    assert b"North" in drawn and b"South" in drawn


@pytest.mark.parametrize(("name", "start"), [("fig.pdf", b"%PDF"), ("fig.PNG", b"\x89PNG"), ("fig.svg", b"<?xml")])
def test_the_reports_name_says_what_is_written(cli, write, tmp_path, name, start):
    command = ["compare", "--input", write("in.csv", "shop,polarity\na,0.1\nb,0.2\n"), "--by", "shop", "--report"]
    cli(*command, name)
    assert (tmp_path / name).read_bytes().startswith(start) and ".html" in cli(*command, "fig.docx", fails=True)
