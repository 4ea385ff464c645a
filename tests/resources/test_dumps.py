import bz2
import hashlib
import json

import pytest
from helpers import Workflow, table, xml_dump, xml_page

from lexitone.errors import LexitoneError
from lexitone.resources.dumps import pinned_dump

PARTS = {f"part{n}.xml.bz2": bz2.compress(xml_dump(xml_page(f"A{n}", "Es war „ein großer Unsinn“."))) for n in (1, 2)}
EXPORTS = "/other/mediawiki_content_current/dewiki/"


def publish(server, date, status="done"):
    files = {}
    for name, content in (PARTS | {"part-index1.txt.bz2": b"1:2:A"}).items():
        server.files[url := f"/dewiki/{date}/{name}"] = content
        files[name] = {"url": url, "size": len(content), "sha1": hashlib.sha1(content).hexdigest()}
    job = {"status": status, "files": files}
    server.files[f"/dewiki/{date}/dumpstatus.json"] = json.dumps({"jobs": {"articlesmultistreamdump": job}}).encode()
    server.files["/dewiki/"] = server.files.get("/dewiki/", b"") + f'<a href="{date}/">'.encode()


def test_a_dump_in_progress_is_passed_over_and_the_date_is_kept(server, tmp_path):
    publish(server, "20260101")
    publish(server, "20260201", "in-progress")
    first = pinned_dump("dewiki", tmp_path / "record.json", server.url, "ann@example.org")
    assert (first["date"], [part["name"] for part in first["parts"]]) == ("20260101", list(PARTS))
    publish(server, "20260301")
    assert pinned_dump("dewiki", tmp_path / "record.json", server.url, "ann@example.org") == first
    assert (
        pinned_dump("dewiki", tmp_path / "record.json", server.url, "ann@example.org", "2026-03-01")["date"]
        == "20260301"
    )


def test_a_content_file_export_is_complete_once_it_has_checksums(server, tmp_path):
    publish(server, "20260101")
    server.files[EXPORTS] = b'<a href="2026-02-01/"><a href="2026-03-01/">'
    server.files[f"{EXPORTS}2026-02-01/xml/bzip2/SHA256SUMS"] = b"a" * 64 + b"  dewiki-p1.xml.bz2\n"
    server.files[f"{EXPORTS}2026-02-01/xml/bzip2/dewiki-p1.xml.bz2"] = b"12345"
    dump = pinned_dump("dewiki", tmp_path / "record.json", server.url, "ann@example.org")
    assert (dump["date"], dump["parts"][0]["size"], dump["parts"][0]["checksum"]) == (
        "20260201",
        5,
        "sha256:" + "a" * 64,
    )


def test_nothing_is_asked_of_the_server_without_a_contact(server, tmp_path):
    with pytest.raises(LexitoneError, match="contact"):
        pinned_dump("dewiki", tmp_path / "record.json", server.url, "")
    assert not server.requests


def test_a_wiki_is_downloaded_and_counted_in_its_own_language(server, tmp_path):
    publish(server, "20260101")
    server.faults["/dewiki/20260101/part1.xml.bz2"] = ["drop"]
    workflow = Workflow(tmp_path, corpus="dewiki", dump_server=server.url, contact="ann@example.org")
    workflow.run("counts")
    assert {"word": "Unsinn", "quoted": "2", "total": "2"} in table(workflow.read("counts.tsv"))
    publish(server, "20260201")
    asked = len(server.requests)
    assert not workflow.stale("counts")
    assert len(server.requests) == asked


@pytest.mark.parametrize("field", ["sha1", "url"])
def test_a_finished_job_that_lists_too_little_is_passed_over(server, tmp_path, field):
    publish(server, "20260101")
    publish(server, "20260201")
    status = "/dewiki/20260201/dumpstatus.json"
    server.files[status] = server.files[status].replace(f'"{field}"'.encode(), b'"other"')
    assert pinned_dump("dewiki", tmp_path / "record.json", server.url, "ann@example.org")["date"] == "20260101"
