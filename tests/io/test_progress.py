import gzip
import itertools

import pandas as pd
import pytest

from lexitone.io import progress
from lexitone.io.texts import open_texts


def test_a_long_job_says_how_much_time_is_left(monkeypatch, capsys):
    monkeypatch.setattr(progress.time, "monotonic", itertools.count().__next__)  # A second an item.
    assert list(progress.with_progress(range(64), "rows", lambda: 64)) == list(range(64))
    shown = capsys.readouterr()
    assert not shown.out and shown.err.splitlines()[0] == "16 rows in 00:16: 25% done, 00:48 left"


def test_without_a_total_it_only_counts(monkeypatch, capsys):
    monkeypatch.setattr(progress.time, "monotonic", itertools.count().__next__)
    list(progress.with_progress(range(20), "rows", lambda: None))
    assert capsys.readouterr().err == "16 rows in 00:16\n"


def test_a_short_job_says_nothing(capsys):
    list(progress.with_progress(range(64), "rows", lambda: 64))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet", "a.csv.gz"])
def test_a_files_rows_are_foreseen_halfway(name, tmp_path):
    frame = pd.DataFrame({"text": [f"The room number {hash((at, 1))} was fine." for at in range(200_000)]})
    path = tmp_path / name
    if name == "a.parquet":
        frame.to_parquet(path)
    else:
        content = frame.to_json(orient="records", lines=True) if name == "a.jsonl" else frame.to_csv(index=False)
        path.write_bytes(gzip.compress(content.encode(), 1) if name.endswith("gz") else content.encode())
    with open_texts(path) as texts:
        list(itertools.islice(texts.records, 100_000))
        assert texts.expected_rows() == pytest.approx(200_000, rel=0.3)  # The reader is up to a megabyte ahead.
