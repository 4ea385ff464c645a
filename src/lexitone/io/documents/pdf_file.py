"""A PDF, by pypdf."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document, iso_date
from lexitone.io.documents.printed_lines import joined, without_running_heads

MAX_PAGES, MAX_STREAM_BYTES, MAX_DRAWING_BYTES = 5000, 10_000_000, 100_000_000
# A scanned page is one large picture, with at most a stamp as text.
SCAN_PIXELS, SHAPE_TOLERANCE, STAMP_CHARACTERS = 300_000, 0.1, 150
DATE = re.compile(r"\d{8}")


def read_pdf(content: Content) -> Iterator[Document]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    data = content.data()
    try:
        with pypdf.apply_configuration(zlib_maximum_output_length=MAX_STREAM_BYTES):
            reader = pypdf.PdfReader(io.BytesIO(data))
            _require_within_limits(reader.pages)
            texts, are_pictures = zip(*((page.extract_text(), _is_picture(page)) for page in reader.pages), strict=True)
            fields: Any = reader.metadata or {}
            about = {key: fields[key] for key in fields if isinstance(fields[key], str)}
    except (LexitoneError, MemoryError):
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise LexitoneError("the PDF is protected by a password") from None
    except pypdf.errors.LimitReachedError:
        raise LexitoneError(f"a part of the PDF unpacks to more than {MAX_STREAM_BYTES // 10**6} MB") from None
    except Exception as error:  # The library lets errors of any kind out of a damaged file.
        raise LexitoneError(f"the PDF is damaged ({error})") from None
    pages = without_running_heads(
        [[" ".join(line.split()) for line in text.splitlines() if line.strip()] for text in texts]
    )
    scans = [at for at, lines in enumerate(pages) if are_pictures[at] and sum(map(len, lines)) < STAMP_CHARACTERS]
    if 2 * len({*scans, *(at for at, lines in enumerate(pages) if not lines)}) > len(pages):
        raise LexitoneError("this is a scan, since most of its pages hold no text; it needs OCR first")
    day = DATE.search(about.get("/CreationDate", ""))
    yield Document(
        joined([line for lines in pages for line in lines], content.is_english_word),
        about.get("/Title"),
        about.get("/Author"),
        iso_date(day[0]) if day else None,
        caveat=f"{len(scans):,} of its pages are pictures or scans, from page {scans[0] + 1}" if scans else "",
    )


def _require_within_limits(pages: Any) -> None:
    if len(pages) > MAX_PAGES:
        raise LexitoneError(f"the PDF has more than {MAX_PAGES:,} pages")
    size = 0
    for page in pages:
        size += 0 if (drawing := page.get_contents()) is None else len(drawing.get_data())
        if size > MAX_DRAWING_BYTES:
            raise LexitoneError(f"the PDF's pages unpack to more than {MAX_DRAWING_BYTES // 10**6} MB")


def _is_picture(page: Any) -> bool:
    """Whether it holds a large picture of its own shape."""
    shape = sorted(map(abs, (page.mediabox.width, page.mediabox.height)))
    resources = page["/Resources"] if "/Resources" in page else {}  # noqa: SIM401  # `get` would not follow a link.
    for each in resources["/XObject"].values() if "/XObject" in resources else ():
        picture = each.get_object() or {}
        short, long = sorted(picture[side] if side in picture else 0 for side in ("/Width", "/Height"))  # noqa: SIM401
        if short * long >= SCAN_PIXELS and abs(short / long - shape[0] / shape[1]) < SHAPE_TOLERANCE:
            return True
    return False
