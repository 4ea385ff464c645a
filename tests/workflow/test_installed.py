"""The default job, from a wheel and from a git URL, in an empty folder outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import ROOT, table
from pages import assert_fits_a_phone_and_a4


def call(*command, folder=None):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert not done.returncode, (done.stdout + done.stderr)[-4000:]
    return done.stdout + done.stderr


class Installation:
    """A new environment that borrows the dependencies of this one, but not its editable Lexitone."""

    def __init__(self, base):
        self.base, self.folder = base, base / "my results é"
        self.folder.mkdir()
        call(sys.executable, "-m", "venv", "--without-pip", base / "env")
        next(base.glob("env/lib/*/site-packages")).joinpath("borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def install(self, source):
        call(self.base / "env/bin/python", "-m", "pip", "install", "--no-deps", "--ignore-installed", source)

    def lexitone(self, *arguments):
        return call(self.base / "env/bin/lexitone", *arguments, folder=self.folder)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installation = Installation(base := tmp_path_factory.mktemp("installed"))
    call(sys.executable, "-m", "build", "--outdir", base, ROOT)
    installation.install(next(base.glob("*.whl")))
    installation.lexitone("init")
    installation.output = installation.lexitone("run")
    return installation


def test_the_default_job(installed):
    results = installed.folder / "results"
    assert f"The results are in {results}" in installed.output and len(installed.output.splitlines()) < 30
    assert installed.output.index("The lexicon is ready") < installed.output.index("Built a word model")
    assert "Built a word model for English" in installed.output and "Pang & Lee: AUC 0." in installed.output
    assert (
        table((results / "expressions.tsv").read_text())[0].keys()
        == table((results / "lexicon.tsv").read_text())[0].keys()
    )
    assert len(table((results / "lexicon.tsv").read_text())) >= 2000
    assert float(table((results / "metrics" / "sentiwordnet_agreement.tsv").read_text())[1]["tau"]) > 0.15
    assert (results / "report.html").stat().st_size < 15e6
    for model in ([], ["--model", "results/model"]):
        assert float(table(installed.lexitone("score", "a dreadful mistake", *model))[0]["polarity"]) < -0.4


def test_the_installed_code_is_what_ran(installed):
    location = call(
        installed.base / "env/bin/python", "-c", "import lexitone; print(lexitone.__file__)", folder=installed.folder
    )
    assert Path(location.strip()).is_relative_to(installed.base)


def test_the_same_code_from_a_git_url_rebuilds_nothing(installed):
    repository = installed.base / "repository"
    shutil.unpack_archive(next(installed.base.glob("*.tar.gz")), repository)
    repository = next(repository.iterdir())
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
    ):
        call("git", *command, folder=repository)
    shutil.rmtree(next(installed.base.glob("env/lib/*/site-packages/lexitone")))
    installed.install(f"git+{repository.as_uri()}")
    assert "Nothing to be done" in installed.lexitone("run")
    assert table(installed.lexitone("score", "Das Essen war furchtbar"))[0]["tone"] == "negative"


def test_the_wheel_scores_german_and_carries_the_notices(installed):
    assert table(installed.lexitone("score", "Das Konzert war wunderbar"))[0]["tone"] == "positive"
    assert "Apache" in next(installed.base.glob("env/lib/*/site-packages/lexitone-*/licenses/NOTICE")).read_text()


def test_the_report_prints_and_agrees_with_the_lexicon(installed, new_page):
    page = new_page(installed.folder / "results" / "report.html")
    page.click("#more")
    lexicon = {row["word"]: row for row in table((installed.folder / "results" / "lexicon.tsv").read_text())}
    shown = [row.split("\t")[:2] for row in page.locator("#rows tr").all_inner_texts()]
    assert len(shown) == 250 and all(
        float(value) == pytest.approx(float(lexicon[word]["subjectivity"]), rel=0.05) for word, value in shown
    )
    page.evaluate("document.getElementById('words').parentElement.scrollTop = 900")
    page.fill("#least", "200")
    assert page.evaluate("document.getElementById('words').parentElement.scrollTop") == 0
    assert min(int(text.replace(",", "")) for text in page.locator("#rows td:last-child").all_inner_texts()) >= 200
    page.fill("#least", "0")
    for query, reason in (("the", "stop word"), ("zzyzx", "needs 10 uses")):
        page.fill("#search", query)
        assert reason in page.inner_text("#absent")
    page.fill("#search", "don’t")
    assert page.inner_text("#rows button") == "don't"
    assert "corpus in English" in page.inner_text("body") and "CC BY-SA 4.0" in page.inner_text("#cite + p")
    assert_fits_a_phone_and_a4(page)
    assert page.evaluate("getComputedStyle(document.querySelector('#words th'), '::before').content") == '"word"'


def test_the_report_opens_with_its_findings_and_names_its_sources(installed, new_page):
    page = new_page(installed.folder / "results" / "report.html", 360)
    beside = page.locator("#findings li", has_text="Wee published 0.244 on 34,511")
    assert "trained on labels" in beside.inner_text() and sum(map(beside.bounding_box().get, ("y", "height"))) < 640
    text = page.inner_text("body")
    assert "label-free estimate" in text and "SentiWordNet 3" in text and "context model, which rates" in text
    assert not {"AUC", "MPQA", "Ersoy's"} & set(page.locator(".caption").first.inner_text().split())
    assert "GoogleNews" in page.inner_text("#restricted")
    assert page.evaluate("words.filter(each => each.quoted && !each.examples.length).length / words.length") < 0.005
    page.click("th[data-by=subjectivity]")
    assert len(set(page.locator("#rows td:nth-child(2)").all_inner_texts())) > 10


def test_lookup_works_on_the_shipped_lexicon_and_on_the_runs(installed):
    shipped, own = (table(installed.lexitone("lookup", "liberty", *more))[0] for more in ([], ["--lexicon", "results"]))
    assert int(shipped["total"]) > int(own["total"]) > 10 and "liberty" in own["quotations"]


@pytest.mark.parametrize("width", [1200, 360])
def test_the_report_works_offline(installed, new_page, width):
    page = new_page(installed.folder / "results" / "report.html", width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("document.images.length > 6 && [...document.images].every(image => image.naturalWidth)")
    assert "accept_terms: [mpqa]" in page.inner_text("body")
    page.click("th[data-by=total]")
    totals = [int(text.replace(",", "")) for text in page.locator("#rows td:last-child").all_inner_texts()]
    assert len(totals) == 50 and totals == sorted(totals, reverse=True)
    page.fill("#search", " Liberty")
    page.locator("#rows button").first.click()
    assert "liberty" in page.locator("#rows blockquote").first.inner_text().lower()
