import datetime
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_documents import CASES, document_of, everything_in, paragraphs_of, pdf_file, problem_of

from lexitone.io.documents.printed_lines import joined, without_running_heads


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chinese-wrap", "我们全家对这家酒店的房间和服务都非常不满意。"),
        ("hyphen-french", "Le spectacle de ce soir était vraiment décevant pour tout le monde."),
        ("real-hyphen", "The critics agreed that it was a second-rate production."),
        (
            "running-head",
            "The pier opened in May.|The members felt that the repairs were not good enough for a busy harbour."
            " The board meets in June.",
        ),
    ],
)
def test_the_listed_files(name, expected):
    assert paragraphs_of(CASES / f"pdf-{name}.pdf") == expected.split("|")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("The play was dis-|appointing.", "The play was disappointing."),
        ("It was a master-|piece of the age.", "It was a masterpiece of the age."),
        ("It was an ill-|judged plan for the town.", "It was an ill-judged plan for the town."),
        ("It is state-of-|the-art and anti-|Soviet.", "It is state-of-the-art and anti-Soviet."),
        (
            "Das Essen war ent-|täuschend und die Be-|dienung auch.",
            "Das Essen war enttäuschend und die Bedienung auch.",
        ),
        ("Il est peut-être bon, ou peut-|être pas.", "Il est peut-être bon, ou peut-être pas."),
        ("We had a long talk about it all with|Mary and she was not pleased.", None),
    ],
)
def test_whole_words_and_sentences(write, lines, expected):
    assert paragraphs_of(write("a.pdf", pdf_file(lines.split("|")))) == [expected or lines.replace("|", " ")]


WORDS = st.sampled_from("the harbour was not good Mary said and London ferry rather".split())


@given(st.lists(WORDS, min_size=1, max_size=300), st.integers(40, 100), st.integers(2, 9))
def test_a_paragraph_survives_any_setting(words, width, height):
    lines = textwrap.wrap(" ".join(words), width)
    lines = [f"{line} {'abcdefghij'[at % 10]}{'abcdefghij'[at // 10]}" for at, line in enumerate(lines)]
    pages = [lines[at : at + height] for at in range(0, len(lines), height)]
    headed = [["Annual Review"] * (len(pages) > 1) + [*page, f"- {at} -"] for at, page in enumerate(pages, 1)]
    found = joined([line for page in without_running_heads(headed) for line in page], bool)
    assert [each.text for each in found] == [" ".join(lines)]


def test_an_answer_that_recurs_is_no_running_foot():
    pages = [
        [f"Guest {name} wrote", answer] for name, answer in zip("ABCDEF", ["Very good.", "Poor."] * 3, strict=True)
    ]
    assert without_running_heads(pages) == pages


def test_a_scan_is_named(write):
    assert "scan" in problem_of(CASES / "scan-with-stamp-scored.pdf").partition(": ")[2]
    assert "OCR" in problem_of(write("a.pdf", pdf_file(["Made with a lovely app"], scanned=[0])))
    assert "OCR" in problem_of(write("b.pdf", pdf_file(*[["Made with a lovely app"]] * 4)))


def test_a_scanned_page_among_others_is_named(write):
    note, document = everything_in(write("a.pdf", pdf_file(["It was good."], [], ["It was bad."], scanned=[1])))
    assert "from page 2" in note.problem and not note.is_fault and document.text == "It was good.\n\nIt was bad."


def test_passwords_and_properties(write):
    about = {"/Title": "Menu", "/Author": "Ann", "/CreationDate": "D:20250304233000-05'00'"}
    document = document_of(write("a.pdf", pdf_file(["Good."], about=about, password="")))
    assert (document.text, *document[1:4]) == ("Good.", "Menu", "Ann", datetime.date(2025, 3, 4))
    assert "password" in problem_of(write("b.pdf", pdf_file(["Good."], password="secret")))


def test_a_real_encrypted_file(shared):
    assert "encryption" in document_of(shared / "documents" / "r6-empty-password.pdf").text
