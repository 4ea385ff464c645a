"""A Word file as Word shows it, with every tracked change accepted. Headers, footers and comments are left out."""

import io
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document, xml_parts
from lexitone.io.documents.trees import QUOTATION_STYLE, style_lineage
from lexitone.text.spans import Paragraph

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
FALLBACK = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # A text box again, for old programs.
)
# "Strict" files differ in their namespaces, which the library does not know.
STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


class WordParagraph(NamedTuple):
    runs: list[Any]
    styles: list[str]  # The names of its own, and of those that it is based on.
    is_aside: bool  # In a text box or a note.
    is_in_table: bool


class WordFile:
    def __init__(self, data: bytes) -> None:
        import docx

        with zipfile.ZipFile(package := io.BytesIO(), "w") as archive:
            for name, part in xml_parts(data).items():
                for strict, usual in STRICT.items():
                    part = part.replace(strict, usual)
                archive.writestr(name, part)
        try:
            self.document = docx.Document(package)
        except (KeyError, ValueError, SyntaxError):
            raise LexitoneError("this is not a Word document, or it is damaged; save it as docx") from None
        self.styles = {style.get(f"{W}styleId"): style for style in self.document.styles.element.iter(f"{W}style")}
        self.parents = {name: style.basedOn_val for name, style in self.styles.items()}

    def _lineage(self, style_id: str | None) -> list[Any]:
        return [self.styles[each] for each in style_lineage(style_id, self.parents) if each in self.styles]

    def _is_hidden(self, run: Any, paragraph_styles: list[Any]) -> bool:
        for holder in (run, *self._lineage(run.style), *paragraph_styles):
            if (vanish := holder.find(f"{W}rPr/{W}vanish")) is not None:
                return bool(vanish.val)
        return False

    def _notes(self) -> Iterator[Any]:
        from docx.oxml.parser import parse_xml

        body = self.document.element.body
        for kind in ("footnote", "endnote"):
            cited = {each.get(f"{W}id") for each in body.iter(f"{W}{kind}Reference")}
            for link in self.document.part.rels.values():
                if link.reltype.endswith(f"/{kind}s") and not link.is_external:
                    yield from (note for note in parse_xml(link.target_part.blob) if note.get(f"{W}id") in cited)

    def paragraphs(self) -> Iterator[WordParagraph]:
        for root in chain([self.document.element.body], self._notes()):
            prompts = [each.getparent().getparent() for each in root.iter(f"{W}showingPlcHdr")]
            for element in [*root.iter(f"{W}del", f"{W}moveFrom", FALLBACK), *prompts]:
                is_deleted_row = element.getparent().tag == f"{W}trPr"
                for run in list((element.getparent().getparent() if is_deleted_row else element).iter(f"{W}r")):
                    run.getparent().remove(run)
            for paragraph in root.iter(f"{W}p"):
                styles, holders = self._lineage(paragraph.style), {each.tag for each in paragraph.iterancestors()}
                own = (run for run in paragraph.iter(f"{W}r") if next(run.iterancestors(f"{W}p")) is paragraph)
                yield WordParagraph(
                    [run for run in own if not self._is_hidden(run, styles)],
                    [style.name_val or "" for style in styles] or [paragraph.style or ""],
                    f"{W}txbxContent" in holders or f"{W}body" not in holders,
                    f"{W}tc" in holders,
                )


def read_word(content: Content) -> Iterator[Document]:
    file = WordFile(content.data())
    paragraphs = [
        Paragraph(text, any(map(QUOTATION_STYLE.search, each.styles)))
        for each in file.paragraphs()
        if (text := "".join(run.text for run in each.runs).strip())
    ]
    if file.document.element.body.find(f".//{W}altChunk") is not None:
        raise LexitoneError("the document embeds another; open it in Word and save it again")
    # The library makes up properties for a file that has none.
    if not any(link.reltype.endswith("/core-properties") for link in file.document.part.package.rels.values()):
        yield Document(paragraphs)
        return
    about = file.document.core_properties
    yield Document(paragraphs, about.title, about.author, about.created and about.created.date())
