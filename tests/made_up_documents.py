"""Small documents of each format, and a way to read them."""

import io
import zipfile
from pathlib import Path

import docx
import pypdf
from docx.oxml import parse_xml
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, NumberObject

from lexitone.analysis.document_rows import is_english_word
from lexitone.io.documents.readers import Unread, read_documents

CASES = Path(__file__).parent / "io" / "cases"
WORD_SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def everything_in(path, encoding=None):
    return [
        each if isinstance(each, Unread) else each[1] for each in read_documents(str(path), encoding, is_english_word)
    ]


def document_of(path):
    (document,) = everything_in(path)
    assert not isinstance(document, Unread), document
    return document


def paragraphs_of(path):
    return document_of(path).text.split("\n\n")


def problem_of(path):
    (found,) = everything_in(path)
    assert isinstance(found, Unread) and found.is_fault and found.problem.startswith(f"{path}: "), found
    return found.problem


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_file(*paragraphs, change=None):
    """Each paragraph is its text, its text and style, or its XML."""
    document, file = docx.Document(), io.BytesIO()
    if change:
        change(document)
    for each in paragraphs:
        if isinstance(each, str) and each.startswith("<"):
            document.element.body.sectPr.addprevious(parse_xml(each.replace(">", f" {WORD_SPACES}>", 1)))
        else:
            document.add_paragraph(*[each] if isinstance(each, str) else each)
    document.save(file)
    return file.getvalue()


def odt_file(body, styles="", about=""):
    names = "office text style draw meta table".split()
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    root = f'<office:document {spaces} xmlns:dc="http://purl.org/dc/elements/1.1/">{{}}</office:document>'
    content = root.format(f"{styles}<office:body><office:text>{body}</office:text></office:body>")
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, "meta.xml": root.format(about)}
    )


def _named(**entries):
    return DictionaryObject(
        {NameObject(f"/{key}"): NameObject(v) if isinstance(v, str) else v for key, v in entries.items()}
    )


def pdf_file(*pages, scanned=(), about=None, password=None):
    """Each page is its lines. Those numbered in `scanned` also hold a picture of their own shape."""
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    font = _named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for number, lines in enumerate(pages):
        page, drawing, picture = writer.add_blank_page(600, 800), DecodedStreamObject(), DecodedStreamObject()
        picture.update(_named(Subtype="/Image", Width=NumberObject(1200), Height=NumberObject(1600)))
        pictures = _named(I=writer._add_object(picture)) if number in scanned else _named()
        page[NameObject("/Resources")] = _named(Font=_named(F=font), XObject=pictures)
        shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in lines)
        drawing.set_data(f"BT /F 11 Tf 14 TL 50 750 Td {shown}ET".encode())
        page.replace_contents(drawing.flate_encode())
    writer.add_metadata(about or {})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file)
    return file.getvalue()
