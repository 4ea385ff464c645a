"""Articles stored as records: JSON Lines, Enterprise HTML, WikiExtractor's JSON and Parquet."""

import hashlib
from collections.abc import Iterator
from typing import IO, Any

import orjson

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page, Version
from lexitone.errors import LexitoneError
from lexitone.io.records import json_values, parquet_records, parquet_shape

# In order of preference: a `text` column has lost the quote templates and block marks.
BODY_FIELDS = ("wikitext", "html", "text")
NO_BODY = f"no record has a field named {', '.join(BODY_FIELDS)} or article_body"


def json_pages(lines: Iterator[str], drops: Drops) -> Iterator[Page]:
    """One record a line, or one JSON document that holds a record or a list of them."""
    usable = lacking = 0
    for number, value in json_values(lines, MAX_PAGE_BYTES, drops.broken, orjson.loads):
        for record in value if isinstance(value, list) else [value]:
            try:
                yield from _record_page(record, drops)
                usable += 1
            except (LookupError, TypeError, ValueError, AttributeError):
                drops.broken(f"line {number}: the record has no text")
                lacking += 1
    if lacking and not usable:
        raise LexitoneError(NO_BODY)


def _record_page(record: dict[str, Any], drops: Drops) -> Iterator[Page]:
    record = {name.lower(): value for name, value in record.items()}
    if "article_body" in record or {"identifier", "name"} <= record.keys():
        yield from _enterprise_page(record, drops)
        return
    fields = [name for name in BODY_FIELDS if isinstance(record.get(name), str)]
    field = next((name for name in fields if record[name]), fields[0])
    body = record[field]
    title = str(record.get("title") or "") or hashlib.sha256(body.encode()).hexdigest()[:12]
    if field == "html":
        yield Page(title, "html", body.encode())
    elif field == "wikitext":
        yield Page(title, "wikitext", body)
    else:
        yield Page(title, "wikiextractor" if "?curid=" in str(record.get("url")) else "text", body)


def _enterprise_page(record: dict[str, Any], drops: Drops) -> Iterator[Page]:
    if (record.get("namespace") or {}).get("identifier"):
        drops.add("not an article")
        return
    body, title, version = record.get("article_body") or {}, str(record["name"]), None
    if "identifier" in record:
        version = Version(int(record["identifier"]), int((record.get("version") or {}).get("identifier", 0)))
    if body.get("html"):
        yield Page(title, "html", body["html"].encode(), version, may_repeat=True)
    elif "sections" in record:  # Structured Contents.
        yield Page(title, "text", "\n\n".join(_section_paragraphs(record["sections"])), version, may_repeat=True)
    else:
        yield Page(title, "wikitext", str(body.get("wikitext") or ""), version, may_repeat=True)


def _section_paragraphs(parts: list[dict[str, Any]] | None) -> Iterator[str]:
    for part in parts or ():
        if part.get("type") == "paragraph":
            yield str(part.get("value") or "")
        elif part.get("type", "section") == "section":
            yield from _section_paragraphs(part.get("has_parts"))


def parquet_pages(stream: IO[bytes], part: int, parts: int, drops: Drops) -> Iterator[Page]:
    names = {name.lower(): name for name in parquet_shape(stream)[0]}
    bodies = [names[name] for name in BODY_FIELDS if name in names]
    if not bodies:
        raise LexitoneError(NO_BODY)
    for record in parquet_records(
        stream, bodies + [names[name] for name in ("title", "url") if name in names], part, parts
    ):
        if any(isinstance(record[name], str) for name in bodies):
            yield from _record_page(record, drops)
        else:
            drops.add("no prose")
