"""An OpenDocument text. It is XML that says plainly what each part is, so lxml is library enough."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document, iso_date, xml_parts
from lexitone.io.documents.trees import QUOTATION_STYLE, Role, style_lineage, tree_paragraphs

TEXT, STYLE = ("{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}" % name for name in ("text", "style"))  # noqa: UP031
HIDDEN = "annotation tracked-changes note-citation hidden-text title desc binary-data table-of-content".split()
ROLES = {
    **dict.fromkeys(HIDDEN, Role.HIDDEN),
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("s", "tab"), Role.SPACE),
    **dict.fromkeys(("note-body", "text-box", "custom-shape"), Role.ASIDE),
    "line-break": Role.LINE_END,
}


def read_odt(content: Content) -> Iterator[Document]:
    parts = xml_parts(content.data())
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        tree, styles, about = (
            etree.fromstring(parts.get(f"{name}.xml") or b"<none/>", parser) for name in ("content", "styles", "meta")
        )
    except etree.XMLSyntaxError:
        raise LexitoneError("the document is damaged, or protected by a password") from None
    if (body := tree.find("{*}body/{*}text")) is None:
        raise LexitoneError("this is not an OpenDocument text; save it as odt")
    defined = {style.get(f"{STYLE}name"): style for root in (styles, tree) for style in root.iter(f"{STYLE}style")}
    parents = {name: style.get(f"{STYLE}parent-style-name") for name, style in defined.items()}
    hiding = {name for name, style in defined.items() if style.find(f"*[@{TEXT}display='none']") is not None}

    def role_of(element: Any) -> Role:
        role = ROLES.get(etree.QName(element).localname, Role.INLINE)
        names = style_lineage(element.get(f"{TEXT}style-name"), parents)
        if hiding.intersection(names) or element.get(f"{TEXT}display") == "none":
            return Role.HIDDEN
        return Role.QUOTATION if role == Role.BLOCK and any(map(QUOTATION_STYLE.search, names)) else role

    etree.strip_elements(body, etree.Entity, with_tail=False)
    yield Document(
        list(tree_paragraphs(body, role_of)),
        about.findtext(".//{*}title"),
        about.findtext(".//{*}initial-creator") or about.findtext(".//{*}creator"),
        iso_date(about.findtext(".//{*}creation-date")),
    )
