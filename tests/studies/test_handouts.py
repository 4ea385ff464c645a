import openpyxl
import pytest
import raters
from helpers import table

from lexitone.io.files import read_json
from lexitone.studies.best_worst import draw_best_worst
from lexitone.studies.handouts import publish
from lexitone.studies.keys import make_key
from lexitone.studies.ranking_check import draw_ranking_check

ITEMS = ["=1+1", "</script><script>hacked()</script>", 'a "fine", day', "true", "null", "zürich", "007", "x" * 90]
GROUPS = ["control", "high", "medium", "low"] * 2
WORDS = [
    {"items": [item], "definitions": ["a gloss"], "group": group, "quote_score": 0.4321}
    | ({"mpqa": "strong"} if group == "control" else {})
    for item, group in zip(ITEMS, GROUPS, strict=True)
]
KEYS = {
    "questionnaire": make_key("questionnaire", WORDS, 0),
    "ranking-check": draw_ranking_check(ITEMS, 4, 0, 0),
    "best-worst": draw_best_worst(ITEMS, 4, 0),
}


def handouts(tmp_path, kind):
    publish(lambda: KEYS[kind], 2, tmp_path / "record.json")
    return tmp_path / read_json(tmp_path / "record.json")["id"]


def cells(sheet):
    return [cell for row in openpyxl.load_workbook(sheet).active.iter_rows() for cell in row if cell.value]


def test_raters_get_their_own_order_no_formula_and_nothing_of_the_key(tmp_path):
    folder = handouts(tmp_path, "questionnaire")
    first, second = ([cell.value for cell in cells(folder / f"rater-{n}.xlsx")] for n in (1, 2))
    assert first != second and sorted(first) == sorted(second) and set(ITEMS) < set(first)
    assert {cell.data_type for cell in cells(folder / "rater-1.xlsx")} == {"s"}
    shown = " ".join(first) + (folder / "page.html").read_text()
    assert not [secret for secret in ("4321", "control", "medium", "mpqa") if secret in shown]


@pytest.mark.parametrize(
    ("kind", "answer", "column", "expected"),
    [
        ("questionnaire", raters.always_mild, "outcome", "Mildly subjective"),
        ("ranking-check", raters.content_with_the_ranking, "value", "1.0"),
        ("best-worst", raters.alphabetical, "item", "zürich"),
    ],
)
def test_a_sheet_filled_in_where_it_lies_survives_a_rebuild(cli, tmp_path, kind, answer, column, expected):
    sheet = handouts(tmp_path, kind) / "rater-1.xlsx"
    assert "holds no answers" in cli("study", "score", kind, sheet, fails=True)
    raters.fill_in(sheet, sheet, answer)
    handouts(tmp_path, kind)
    publish(lambda: make_key(kind, KEYS[kind]["questions"][1:], 5), 2, tmp_path / "record.json")
    assert table(cli("study", "score", kind, sheet))[0][column] == expected


def saved(page, tmp_path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    return path


def test_the_questionnaire_by_keyboard_with_the_tab_closed_half_way(new_page, cli, tmp_path):
    address = handouts(tmp_path, "questionnaire") / "page.html"
    page = new_page(address)
    page.fill("#name", "=Ann")
    page.keyboard.press("Enter")
    for key in ["1", "ArrowLeft", "3", "3", "3"]:
        page.keyboard.press(key)
    page.close()
    page = new_page(address)
    assert page.inner_text("#position") == "4 of 8"
    page.keyboard.type("22222")
    rows = table(
        cli("study", "score", "questionnaire", saved(page, tmp_path), "--key", tmp_path / "keys", "--format", "tsv")
    )
    assert sorted(row["outcome"] for row in rows) == ["Mildly subjective"] * 5 + ["Strongly subjective"] * 3


def test_best_worst_by_touch_on_a_phone(new_page, cli, tmp_path):
    page = new_page(handouts(tmp_path, "best-worst") / "page.html", width=360)
    page.click("#start")
    for _ in KEYS["best-worst"]["questions"]:
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        items = page.locator("#choices span").all_text_contents()
        for item in (max(items), min(items)):
            page.locator("#choices button").nth(items.index(item)).click()
    rows = table(cli("study", "score", "best-worst", saved(page, tmp_path), "--key", tmp_path / "keys"))
    assert [(row["item"], row["score"]) for row in (rows[0], rows[-1])] == [("zürich", "1.0"), ("007", "-1.0")]
    assert {"=1+1", ITEMS[1]} < {row["item"] for row in rows}


def test_the_ranking_check_needs_an_answer_for_each_window(new_page, cli, tmp_path):
    page = new_page(handouts(tmp_path, "ranking-check") / "page.html")
    page.click("#start")
    assert page.is_disabled("#next")
    for key in ["1", "2", "Enter", "5", "Enter"]:
        page.keyboard.press(key)
    rows = table(cli("study", "score", "ranking-check", saved(page, tmp_path), "--key", tmp_path / "keys"))
    assert (rows[0]["value"], rows[0]["note"]) == ("0.75", "8 phrases")
