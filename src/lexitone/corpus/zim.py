"""Kiwix ZIM files, in the old and the new namespace scheme."""

from collections.abc import Iterator
from pathlib import Path

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page
from lexitone.errors import LexitoneError, import_extra

REFRESH_PAGE_BYTES = 2000


def zim_pages(path: Path, part: int, parts: int, drops: Drops) -> Iterator[Page]:
    reader = import_extra("libzim.reader", "zim")
    try:
        archive = reader.Archive(path)
        count = archive.all_entry_count
        for index in range(count * part // parts, count * (part + 1) // parts):
            entry = archive._get_entry_by_id(index)  # The library's only way to list entries.
            if entry.is_redirect:
                drops.add("redirect")
                continue
            item = entry.get_item()
            if not item.mimetype.startswith("text/html"):
                continue
            if item.size > MAX_PAGE_BYTES:
                drops.broken(f"{entry.title}: too large")
                continue
            content = bytes(item.content)
            if item.size < REFRESH_PAGE_BYTES and b'http-equiv="refresh"' in content:
                drops.add("redirect")
            else:
                yield Page(entry.title, "html", content)
    except RuntimeError as error:
        raise LexitoneError(f"the ZIM file is truncated or damaged ({error})") from None
