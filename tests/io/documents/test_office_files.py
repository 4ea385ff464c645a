import datetime

import pytest
from docx.enum.style import WD_STYLE_TYPE
from made_up_documents import CASES, document_of, everything_in, odt_file, paragraphs_of, word_file

import lexitone
from lexitone.io.drafts.draft import read_draft


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


BOX = f"<w:txbxContent><w:p>{run('It was dreadful.')}</w:p></w:txbxContent>"


def add_styles(document):
    document.styles.add_style("Hint", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.styles.add_style("Zitat", WD_STYLE_TYPE.PARAGRAPH)
    document.styles.add_style("Interview", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Quote"]


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (run("Write ", "<w:vanish/>") + run("Good.", '<w:vanish w:val="0"/>'), ["Good."]),
        (run("Write ", '<w:rStyle w:val="Hint"/>') + run("Good."), ["Good."]),
        (f"<w:del>{run('Bad.')}</w:del><w:ins>{run('Good.')}</w:ins>", ["Good."]),
        (f"<w:moveFrom>{run('Good.')}</w:moveFrom><w:moveTo>{run('Good.')}</w:moveTo>", ["Good."]),
        (
            f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}</w:sdtContent></w:sdt>{run('Good.')}",
            ["Good."],
        ),
        (f"<w:r><w:instrText>PAGE</w:instrText></w:r><w:hyperlink>{run('Good.')}</w:hyperlink>", ["Good."]),
        (
            f"{run('See the ')}<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
            f"</mc:AlternateContent></w:r>{run('box.')}",
            ["See the box.", "It was dreadful."],
        ),
    ],
)
def test_word_as_word_shows_it_for_scores_and_for_drafts(write, inside, expected):
    path = write("a.docx", word_file(f"<w:p>{inside}</w:p>", change=add_styles))
    assert paragraphs_of(path) == read_draft(str(path)).text.strip().splitlines() == expected


@pytest.mark.parametrize("style", ["Quote", "Intense Quote", "Zitat", "Interview"])
def test_a_quotation_style_in_word(write, style):
    path = write("a.docx", word_file("She wrote this.", ("It is a disgrace.", style), change=add_styles))
    assert document_of(path).paragraphs == [("She wrote this.", False), ("It is a disgrace.", True)]
    assert lexitone.score_documents(path, voice="own")["tone"][0] == "neutral"


def test_real_word_files(shared):
    found = [
        paragraphs_of(shared / "documents" / f"{name}.docx") for name in ("text-box", "strict-format", "footnotes")
    ]
    assert [len(each) for each in found] == [1, 1, 3] and all(map(all, found))


def test_the_listed_nexis_file():
    articles = everything_in(CASES / "nexis.DOCX")
    assert [each.title for each in articles] == ["Library reopens", "Bridge plan stalls", "Market moves"]
    assert {each[3:5] for each in articles} == {(datetime.date(2026, 3, 14), "The Example Courier")}
    assert articles[2].text == "The market moves to the square in May. It opens at eight."


NEXIS = """Date and Time: Monday, 1 June 2026|Job Number: 123|Documents (2)|1. Brücke gesperrt|2. Pier opens
Brücke gesperrt
Der Bote|Montag 3. März 2025|Copyright 2025 Verlag|Section: LOKALES|Byline: Eva Roth|Body|Ein Desaster.|Graphic|Ein Foto
Load-Date: March 4, 2025|End of Document|Pier opens|The Post|May 2, 2025 Friday 5:03 PM GMT|Final Edition
Length: 2 words
Body|A triumph.|Classification|Language: ENGLISH|End of Document""".replace("\n", "|").split("|")


@pytest.mark.parametrize("name", ["a.docx", "a.rtf"])
def test_nexis_with_a_cover_page(write, name):
    rtf = "{\\rtf1\\ansi " + "\\par ".join(NEXIS).replace("ü", "\\'fc").replace("ä", "\\'e4") + "}"
    found = everything_in(write(name, word_file(*NEXIS) if name == "a.docx" else rtf))
    assert [(each.text, each.title, each.author, str(each.date), each.source) for each in found] == [
        ("Ein Desaster.", "Brücke gesperrt", "Eva Roth", "2025-03-03", "Der Bote"),
        ("A triumph.", "Pier opens", None, "2025-05-02", "The Post"),
    ]


def test_odt(write):
    styles = (
        '<style:style style:name="P1" style:parent-style-name="Quotations"/>'
        '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>'
    )
    body = (
        "<text:tracked-changes><text:deletion><text:p>Deleted.</text:p></text:deletion></text:tracked-changes>"
        "<text:h>Lunch</text:h><text:p>It was<text:note><text:note-citation>1</text:note-citation><text:note-body>"
        "<text:p>A note.</text:p></text:note-body></text:note><text:s/>not<office:annotation><text:p>Why?</text:p>"
        '</office:annotation> good.<text:span text:style-name="T1">Hidden.</text:span></text:p>'
        '<text:p text:style-name="P1">Vile.</text:p>'
    )
    about = (
        "<dc:title>Menu</dc:title><dc:creator>Ann</dc:creator><meta:creation-date>2025-03-04T10:00</meta:creation-date>"
    )
    document = document_of(write("a.odt", odt_file(body, styles, about)))
    assert document.text.split("\n\n") == ["Lunch", "It was not good.", "A note.", "“Vile.”"]
    assert document[1:4] == ("Menu", "Ann", datetime.date(2025, 3, 4))


@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_rtf(write, name):
    source = (
        r"{\rtf1\ansi\ansicpg1251{\stylesheet{\s15\i Quote;}}{\info{\title \'cc\'e5\'ed\'fe}{\author Ann}"
        r"{\creatim\yr2025\mo3\dy4}}{\header Lovely head\par}\pard It was {\v great }{\deleted fine }\v nice \v0 "
        r'{\field{\*\fldinst{HYPERLINK "http://example.org/good"}}{\fldrslt{bad}}} \u-10179?\u-8671?\par'
        r"\pard\plain \s15\i Vile.\par}"
    )
    document = document_of(write(name, source))
    assert document.paragraphs == [("It was bad 😡", False), ("Vile.", True)]
    assert document[1:4] == ("Меню", "Ann", datetime.date(2025, 3, 4))
