"""Articles stored as records: JSON Lines, Enterprise HTML, WikiExtractor's JSON and Parquet."""

import hashlib
from collections.abc import Iterator
from typing import IO, Any

import orjson

from lexitone.corpus.article import MAX_PAGE_BYTES, Drops, Page
from lexitone.errors import LexitoneError
from lexitone.streams import json_text

# In order of preference: a `text` column has lost the quote templates and block marks.
BODY_FIELDS = ("wikitext", "html", "text")
NO_BODY = f"no record has a field named {', '.join(BODY_FIELDS)} or article_body"


def json_pages(lines: Iterator[str], drops: Drops) -> Iterator[Page]:
    """One record a line, or one JSON document that holds a record or a list of them."""
    usable, unfinished = 0, False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not usable:
            line = json_text(line, lines, MAX_PAGE_BYTES)
        try:
            parsed = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            unfinished = not line.endswith("\n") or "\n" in line.rstrip()
            drops.broken(f"line {number}: {error}")
            continue
        for record in parsed if isinstance(parsed, list) else [parsed]:
            try:
                yield from _record_page(record, drops)
                usable += 1
            except (LookupError, TypeError, ValueError, AttributeError):
                drops.broken(f"line {number}: the record has no text")
    if unfinished:
        raise LexitoneError("the file is truncated: its last record is not complete JSON")
    if not usable:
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
    body = record.get("article_body") or {}
    version = None
    if "identifier" in record:
        version = int(record["identifier"]), int((record.get("version") or {}).get("identifier", 0))
    if (record.get("namespace") or {}).get("identifier"):
        drops.add("not an article")
    elif body.get("html"):
        yield Page(str(record["name"]), "html", body["html"].encode(), version)
    else:
        yield Page(str(record["name"]), "wikitext", str(body.get("wikitext") or ""), version)


def parquet_pages(stream: IO[bytes], part: int, parts: int, drops: Drops) -> Iterator[Page]:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = {name.lower(): name for name in file.schema_arrow.names}
        bodies = [names[name] for name in BODY_FIELDS if name in names]
        if not bodies:
            raise LexitoneError(NO_BODY)
        columns = bodies + [names[name] for name in ("title", "url") if name in names]
        for group in range(part, file.num_row_groups, parts):
            for batch in file.iter_batches(256, [group], columns, use_threads=False):
                for record in batch.to_pylist():
                    if any(isinstance(record[name], str) for name in bodies):
                        yield from _record_page(record, drops)
                    else:
                        drops.add("no prose")
    except pa.ArrowException as error:
        raise LexitoneError(f"the Parquet file is truncated or damaged ({error})") from None
