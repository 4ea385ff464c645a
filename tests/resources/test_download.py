import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from lexitone.errors import LexitoneError
from lexitone.resources.download import download

CONTENT = random.Random(0).randbytes(100_000)
CHECKSUM = f"sha1:{hashlib.sha1(CONTENT).hexdigest()}"


@pytest.fixture
def fetch(server, tmp_path):
    def fetch(*faults, name="file"):
        server.files[f"/{name}"], server.faults[f"/{name}"] = CONTENT, list(faults)
        download(f"{server.url}/{name}", tmp_path / name, CHECKSUM, "ann@example.org")
        return (tmp_path / name).read_bytes()

    return fetch


def test_it_waits_as_told_and_names_the_tool_and_the_user(fetch, server, monkeypatch):
    pauses = []
    monkeypatch.setattr("lexitone.resources.download.time", SimpleNamespace(sleep=pauses.append))
    assert fetch(429, 503) == CONTENT
    assert pauses == [7, 7]
    assert server.requests[0][1]["User-Agent"] == "Lexitone (ann@example.org)"


def test_a_dropped_connection_resumes_where_it_stopped(fetch, server):
    assert fetch("drop", "drop") == CONTENT
    assert [headers.get("Range") for _, headers in server.requests] == [None, "bytes=50000-", "bytes=75000-"]


@pytest.mark.parametrize("faults", [("drop", "no ranges"), ("garble",), ("drop", "garble")])
def test_it_recovers(fetch, faults):
    assert fetch(*faults) == CONTENT


@pytest.mark.parametrize("left_over", [CONTENT, b"rubbish", CONTENT + b"more"], ids=["whole", "wrong", "too long"])
def test_what_a_killed_run_left_is_checked(fetch, tmp_path, left_over):
    (tmp_path / "file.part").write_bytes(left_over)
    assert fetch() == CONTENT


@pytest.mark.parametrize(
    ("faults", "problem"), [(["garble"] * 2, "does not match"), ([404], "not found"), ([403], "answered 403")]
)
def test_a_failure_leaves_no_file(fetch, tmp_path, faults, problem):
    with pytest.raises(LexitoneError, match=f"/file: .*{problem}"):
        fetch(*faults)
    assert not (tmp_path / "file").exists()


def test_at_most_three_connections(fetch, server):
    server.delay = 0.2
    with ThreadPoolExecutor(7) as pool:
        assert set(pool.map(lambda number: fetch(name=f"f{number}"), range(7))) == {CONTENT}
    assert server.most_open <= 3
