import re
import subprocess
import sys

import pytest
import yaml
from helpers import ROOT, table

import lexitone
from lexitone.cli.main import main
from lexitone.io.drafts.draft import KINDS
from lexitone.io.file_kinds import SUFFIXES

DRAFT = """# A legendary band

The band formed in 1971. Its **legendary** singer
was a notorious drinker.

A critic called it "a legendary and glorious band". They sang "The Legendary Hero" there.

> The brutal regime shamefully banned it.
"""
NEUTRAL = "The bridge opened in 1932. The flood of 1953 killed 40 people.\n"


def test_findings_have_their_places_and_set_the_exit_status(write):
    path = write("draft.md", DRAFT)
    done = subprocess.run(
        [sys.executable, "-m", "lexitone", "check", "draft.md"], cwd=path.parent, capture_output=True, text=True
    )
    assert done.returncode == 1 and not done.stderr
    assert [line.partition(" is loaded")[0] for line in done.stdout.splitlines()] == [
        'draft.md:3:32: "legendary"',
        'draft.md:4:7: "notorious"',
    ]


def test_neutral_prose_passes(cli, write):
    assert cli("check", write("a.txt", NEUTRAL), write("empty.md", "")) == ""


def test_the_table_and_python_agree(write, capsys):
    path = write("draft.md", DRAFT)
    assert main(["check", str(path), "--format", "tsv"]) == 1
    rows, frame = table(capsys.readouterr().out), lexitone.check(path)
    assert list(frame) == ["file", "line", "column", "text", "loaded"] and rows == frame.astype(str).to_dict("records")


def test_allowed_terms_match_as_whole_words_in_any_case(write):
    path = write("draft.md", DRAFT)
    allowed = write("allowed.txt", "\ufeff# ours\r\nLEGENDARY  singer\r\n\r\nnotor\r\n")
    assert list(lexitone.check(path, allowed)["text"]) == ["notorious"]
    assert lexitone.check(path, ["Notorious", "legendary"]).empty


def test_a_sentence_can_have_several_findings(write):
    found = lexitone.check(write("a.txt", "The corrupt, incompetent regime rammed through its disgraceful scheme."))
    assert {"corrupt", "incompetent", "rammed", "disgraceful"} <= set(" ".join(found["text"]).split())


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("a.txt", 'He said: "It is bad.\nIt is a legendary disgrace."\n', 0),
        ("a.html", 'The <code>"</code> key. He was a legendary singer. The <code>"</code> key.', 1),
    ],
)
def test_only_a_real_quotation_is_left_alone(write, name, content, count):
    assert len(lexitone.check(write(name, content))) == count


def test_a_bad_file_does_not_cost_the_rest(write, capsys, tmp_path):
    write("drafts/a.docx", "no Word file")
    write("drafts/b.md", DRAFT)
    write("drafts/c.py", "legendary = 'The legendary hero'")
    assert main(["check", str(tmp_path / "drafts")]) == 2
    out, err = capsys.readouterr()
    assert out.count("b.md:") == len(out.splitlines()) == 2 and "a.docx" in err and "c.py" not in err


@pytest.mark.parametrize(("options", "problem"), [(["--fast"], "default model"), (["--threshold", "30"], "at most 1")])
def test_what_cannot_work_is_refused(cli, write, options, problem):
    assert problem in cli("check", write("a.txt", NEUTRAL), *options, fails=True)


def test_the_hook_takes_every_format_that_is_read():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert hook["entry"] == "lexitone check" and not re.search(hook["files"], "a.py")
    assert all(re.search(hook["files"], f"a{suffix}") for suffix, kind in SUFFIXES.items() if kind in KINDS)
