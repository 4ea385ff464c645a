import pytest
from helpers import table

from lexitone.io.files import write_json
from lexitone.studies.ranking_check import draw_ranking_check


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("silver-only", [0.913, 0.863, 0.896, 0.482, 0.480]),
        ("silver-trained", [0.903, 0.857, 0.900, 0.529, 0.527]),
        ("vad-trained", [0.910, 0.867, 0.923, 0.615, 0.614]),
    ],
)
def test_the_real_sheets_give_table_8(cli, shared, name, figures):
    rows = table(cli("study", "score", "ranking-check", shared / "studies" / f"ranking-check-{name}.xlsx"))
    assert [float(row["value"]) for row in rows] == pytest.approx(figures, abs=1e-3)


@pytest.mark.parametrize(("overlap", "windows"), [(0, ["abc", "def", "fg"]), (1, ["abc", "cde", "efg"])])
def test_windows(overlap, windows):
    assert (
        sorted("".join(each["items"]) for each in draw_ranking_check("abcdefg", 3, overlap, 0)["questions"]) == windows
    )


def test_a_form_with_commas_in_its_phrases(cli, write, tmp_path):
    write_json(tmp_path / "key.json", draw_ranking_check(["a big, fine day", "a day", "rain", "a storm"], 4, 0, 0))
    form = 'Timestamp,Question 1\n1/2/2026,"a big, fine day, rain"\n1/2/2026,(all in order)\n'
    rows = table(cli("study", "score", "ranking-check", write("form.csv", form), tmp_path / "key.json"))
    assert [float(row["value"]) for row in rows[:3]] == [0.5, 1, 0.5]
    error = cli(
        "study", "score", "ranking-check", write("form.csv", form + "x,snow\n"), tmp_path / "key.json", fails=True
    )
    assert "row 4, column B: 'snow' was not asked" in error
