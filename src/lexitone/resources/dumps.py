"""Find the newest complete dump of a wiki, and stay on it."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urljoin

from lexitone.errors import LexitoneError
from lexitone.io.files import read_json, write_json
from lexitone.resources.download import NotFound, fetch_page

RUN_FOLDER = re.compile(r'href="(?:[^"]*/)?(\d{4}-?\d\d-?\d\d)/?"')


def pinned_dump(wiki: str, record: Path, server: str, contact: str, date: str | None = None) -> dict[str, Any]:
    """The dump that `record` names; the first run looks for the newest and writes the record."""
    date = date and date.replace("-", "")
    if record.exists() and (dump := read_json(record))["date"] == (date or dump["date"]):
        return dict(dump)
    if not contact:
        raise LexitoneError(f"contact: set your own e-mail address; Wikimedia asks for it from all who download {wiki}")
    dump = newest_dump(wiki, server.rstrip("/") + "/", contact, date)
    write_json(record, dump)
    return dump


def newest_dump(wiki: str, server: str, contact: str, date: str | None) -> dict[str, Any]:
    runs = []
    sources = ((f"{wiki}/", _multistream_parts), (f"other/mediawiki_content_current/{wiki}/", _export_parts))
    for folder, list_parts in sources:
        try:
            listing = fetch_page(server + folder, contact).text
        except NotFound:
            continue
        runs += [(run.replace("-", ""), f"{folder}{run}/", list_parts) for run in set(RUN_FOLDER.findall(listing))]
    # The sort is stable, so on equal dates the smaller, articles-only dump wins.
    for day, folder, list_parts in sorted(runs, key=lambda run: run[0], reverse=True):
        try:
            if day == (date or day) and (parts := list_parts(server, folder, contact)):
                return {"wiki": wiki, "date": day, "parts": parts}
        except NotFound:
            continue
    raise LexitoneError(f"corpus: {server} has no complete dump of {wiki}" + (f" from {date}" if date else ""))


def _multistream_parts(server: str, folder: str, contact: str) -> list[dict[str, Any]]:
    try:
        job = json.loads(fetch_page(f"{server}{folder}dumpstatus.json", contact).text)["jobs"][
            "articlesmultistreamdump"
        ]
    except (ValueError, KeyError):
        return []
    files = job.get("files", {}) if job.get("status") == "done" else {}
    parts = [file for name, file in sorted(files.items()) if "-index" not in name]
    if not all(file.get("url") and file.get("sha1") and "size" in file for file in parts):
        return []  # A job is marked as done before its checksums are listed.
    return [
        _part(urljoin(f"/{folder}", file["url"]).lstrip("/"), file["size"], f"sha1:{file['sha1']}") for file in parts
    ]


def _export_parts(server: str, folder: str, contact: str) -> list[dict[str, Any]]:
    folder += "xml/bzip2/"
    listed = re.findall(r"^([0-9a-f]{64}) +\*?(\S+)", fetch_page(f"{server}{folder}SHA256SUMS", contact).text, re.M)
    paths = {folder + PurePosixPath(name).name: digest for digest, name in listed}
    return [
        _part(path, fetch_page(server + path, contact, "HEAD").declared_size, f"sha256:{paths[path]}")
        for path in sorted(paths)
    ]


def _part(path: str, size: int, checksum: str) -> dict[str, Any]:
    name = re.sub(r"[^\w.-]", "_", PurePosixPath(path).name)
    return {"name": name, "path": path, "size": size, "checksum": checksum}
