"""The English run with restricted lexicons: what may read a test set, and the studies from sample to report."""

import random

import pytest
import raters
from helpers import Workflow, table
from pages import assert_fits_a_phone_and_a4

import lexitone
from lexitone.io.files import read_json
from lexitone.resources.catalogue import catalogue

WORDS = (
    "good bad happy sad true false strong weak free poor safe wrong clear hard easy great war peace love fear".split()
)
TERMS = [f"{modifier}{word}" for modifier in ("", "not ", "very ") for word in WORDS]


def rate(data, seed):
    """Made-up stand-ins for SCL-NMA and the SemEval test set."""
    chance = random.Random(seed)
    for name, terms in (("scl_nma", TERMS), ("semeval", TERMS[::2])):
        (data / catalogue()[name].file).write_text("".join(f"{term}\t{chance.random():.3f}\n" for term in terms))


@pytest.fixture(scope="module")
def built(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("research")
    (data := folder / "data").mkdir()
    for name in ("mpqa", "emolex", "polart"):
        (data / catalogue()[name].file).symlink_to(shared / "lexicons" / catalogue()[name].file)
    (data / catalogue()["nrc_vad"].file).write_text("".join(f"{word}\t{1 - at % 2}\n" for at, word in enumerate(WORDS)))
    rate(data, 0)
    small = {"vectors": "corpus", "fasttext_words": 20_000, "phrase_corpus_words": 3000, "best_worst_items": 8}
    small |= {"rated_words": 3000, "rated_sentences": 600, "marked_sentences": 300}
    study = {"questionnaire_controls": 4, "questionnaire_words": 8, "questionnaire_high_bucket": 20}
    corpus = shared / "wikipedia" / "formats" / "enwiki-2021-mini.xml.bz2"
    workflow = Workflow(folder, corpus=corpus, data="data", **small, **study)
    workflow.run()
    return workflow


def test_the_silver_standard_gives_the_thesis_table_2(built):
    silver = {row["phrase"]: float(row["silver"]) for row in table(built.read("rankings/examples.tsv"))}
    published = {"very very happy": 0.999, "was so pleased": 0.978, "must be better": 0.421, "no support": 0.291}
    assert silver == pytest.approx(
        published | {"must accept": 0, "quite understand": 0, "not too bad": -0.999}, abs=0.0011
    )


def test_every_table_and_cell_is_a_file(built):
    assert len(list(built.out.glob("grid/*.npz"))) == len(table(built.read("metrics/grid.tsv"))) == 16
    assert {row["pair"] for row in table(built.read("metrics/mpqa_effects.tsv"))} == {"S/W", "W/N", "S/N"}
    assert read_json(built.out / "model" / "model.json")["terms"].startswith("Not for redistribution")


def test_each_study_runs_from_sample_to_report(built, new_page):
    answers = {"questionnaire": raters.always_mild, "ranking-check": raters.content_with_the_ranking}
    for kind, answer in (answers | {"best-worst": raters.alphabetical}).items():
        for sheet in built.out.glob(f"studies/{kind}-*/rater-*.xlsx"):
            raters.fill_in(sheet, built.folder / kind / sheet.name, answer)
    assert "No answers were given" in built.read("report.html")
    built.run(
        questionnaire_answers="questionnaire", ranking_check_answers="ranking-check", best_worst_answers="best-worst"
    )
    assert [row["sum"] for row in table(built.read("metrics/questionnaire_counts.tsv"))] == ["2", "3", "3"]
    assert len(table(built.read("metrics/best_worst_scores.tsv"))) == 8
    report = built.read("report.html")
    assert "Table 6. Words by majority" in report and "placed correctly: rater-3" in report and "split-half" in report
    assert_fits_a_phone_and_a4(new_page(built.out / "report.html"))


def test_no_training_step_reads_the_test_scores(built):
    def learnt():
        patterns = ("model/*", "grid/*", "work/priors/*", "work/predictions/*", "work/ratings/silver.tsv")
        return {path: path.read_bytes() for pattern in patterns for path in built.out.glob(pattern)}

    before, figures = learnt(), built.read("metrics/polarity.tsv")
    rate(built.folder / "data", 1)
    assert not built.stale("results/model/model.json")
    built.run("semeval")
    assert len(before) > 40 and learnt() == before
    assert built.read("metrics/polarity.tsv") != figures


def test_german_gets_polarity_and_a_report_with_no_rated_list(shared, tmp_path, new_page):
    corpus = sorted((shared / "wikipedia" / "de").rglob("*.*z*"))[0]
    small = {"excerpt_words": 100_000, "fasttext_words": 100_000, "rated_words": 6000, "rated_sentences": 400}
    small["marked_sentences"] = 400
    workflow = Workflow(
        tmp_path, corpus=corpus, language="de", sample=0.1, vectors="corpus", phrase_corpus_words=2000, **small
    )
    assert "context model alone" in workflow.run()
    model = lexitone.load(workflow.out / "model")
    assert model.score("nicht gut").polarity < 0 < model.score("gut").polarity
    page = new_page(workflow.out / "report.html")
    page.fill("#search", "größe")
    assert page.inner_text("#rows button") == "Größe" and "corpus in German" in page.inner_text("body")
    assert_fits_a_phone_and_a4(page)


def test_a_small_model_knows_the_polar_words_that_its_corpus_lacks(shared, tmp_path):
    small = {
        "sample": 0.1,
        "fasttext_words": 100_000,
        "rated_sentences": 300,
        "marked_sentences": 0,
        "rated_words": 12_000,
    }
    workflow = Workflow(
        tmp_path, corpus=shared / "wikipedia" / "formats" / "itwiki-2013.xml.gz", language="it", **small
    )
    workflow.run("model")
    assert "orribile" not in workflow.read("counts.tsv")
    model = lexitone.load(workflow.out / "model")
    texts = ["Il film è orribile", "La cena era pessima", "Il libro è meraviglioso", "Il film è sgrammaticatissimo"]
    assert [score.tone for score in model.score_many(texts)] == ["negative", "negative", "positive", "neutral"]


def test_the_word_model_learns_from_the_written_sentences_of_its_language(built):
    lessons = table(built.read("work/rated/open_sentences.tsv"))
    assert len(lessons) > 20_000 and {"5 stars", "Four stars."} <= {row["text"] for row in lessons}
