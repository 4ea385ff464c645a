import subprocess
import sys

import pytest
from helpers import ROOT, table, xml_dump, xml_page


def test_quotes_shows_what_is_counted(cli, write):
    dump = write("a.xml", xml_dump(xml_page("Ann", 'She sang "Harbour Lights", "a joy". {{quote|So sad}}')))
    assert [list(row.values()) for row in table(cli("quotes", dump))] == [
        ["Ann", "title", "Harbour Lights"],
        ["Ann", "inline", "a joy"],
        ["Ann", "block", "So sad"],
    ]


def test_phrases_are_listed_most_positive_first(cli, write):
    path = write("a.txt", "A terrible storm hit the old harbour. We had a wonderful holiday.\nA terrible storm came.")
    rows = table(cli("phrases", "--input", path))
    expected = [("a wonderful holiday", "1"), ("the old harbour", "1"), ("A terrible storm", "2")]
    assert [(row["phrase"], row["count"]) for row in rows] == expected


def test_run_names_the_line_of_a_broken_config(cli, write):
    write("config.yaml", 'seed: 1\ncorpus: "C:\\Users"\n')
    assert "line 2" in cli("run", fails=True)


def test_run_takes_a_target_after_the_settings(write, tmp_path):
    write("a.txt", "Text.")
    command = [sys.executable, "-m", "lexitone", "run", "--config", "corpus=a.txt", "counts", "--dry-run"]
    assert "rule counts:" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout


def test_init_writes_the_commented_config_and_never_overwrites(cli, tmp_path):
    cli("init")
    assert "exists already" in cli("init", "--example", "german", fails=True)
    assert (tmp_path / "config.yaml").read_text() == (ROOT / "config.yaml").read_text()


@pytest.mark.parametrize(
    "command", [["quotes"], ["score", "--input"], ["score", "a", "--model"], ["score", "a", "--words"]]
)
def test_a_missing_file_is_one_line(cli, command):
    assert cli(*command, "nowhere", fails=True).startswith("lexitone: error: nowhere: ")
