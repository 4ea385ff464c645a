import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from lexitone.io import delimited


def delimited_rows(lines):
    dialect, lines = delimited.find_dialect(lines)
    return delimited.delimited_rows(lines, dialect)


CELL = st.text('ab ,;"\né', max_size=8).map(lambda text: f"x{text}")


@given(st.lists(st.lists(CELL, min_size=3, max_size=3), max_size=6), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, separator):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows(table := [["id", "text", "note"], *rows])
    file.seek(0)
    assert [cells for _, cells in delimited_rows(file)] == table


def test_a_stray_quotation_mark_in_a_tab_separated_file_is_text():
    rows = delimited_rows(["id\ttext\n", '1\t"Well, he began\n', '2\tand ended"\n'])
    assert [cells[1] for _, cells in rows] == ["text", '"Well, he began', 'and ended"']
