import openpyxl
import pytest
import raters
from helpers import table
from small_studies import ITEMS, KEYS, handouts

from lexitone.studies.handouts import publish
from lexitone.studies.keys import make_key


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
