"""Nothing leaves the machine, and no library writes into the home folder."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, missing

SPACY = """import spacy
nlp = spacy.blank("en")
nlp.add_pipe("lexitone")
assert [doc._.tone for doc in nlp.pipe(["Lovely.", "Awful."], n_process=2, batch_size=1)] == ["positive", "negative"]
"""
WORKERS = """import multiprocessing, lexitone
with multiprocessing.get_context("spawn").Pool(1) as pool:
    assert pool.map(lexitone.load().score, ["Lovely."])[0].tone == "positive"
"""
COMMAND = ["-m", "lexitone"]
LABELS = ["--input", ROOT / "examples/labelled.csv", "--label", "label", "--score", "subjectivity"]
WAYS_IN = {
    "command": [*COMMAND, "score", "It wasnâ€™t good."],
    "documents": [*COMMAND, "score", "--documents", ROOT / "examples/news/gazette/bridge.txt", "--format", "html"],
    "aspects": [*COMMAND, "aspects", *LABELS[:2], "--report", "aspects.html"],
    "check": [*COMMAND, "check", "--threshold", "1", ROOT / "docs/tutorial.md"],
    "evaluate": [*COMMAND, "evaluate", *LABELS],
    "python": ["-c", "import lexitone; assert lexitone.score('Lovely.').tone == 'positive'"],
    "spacy": ["-c", SPACY],
    "workers": ["-c", WORKERS],
    "workflow": [*COMMAND, "run", "collection", "--config", f"collection={ROOT / 'examples/labelled.csv'}"],
}


def traced(arguments, folder):
    """The network sockets that the process or a child of it opened, and the files that it left at home."""
    if not shutil.which("strace") or subprocess.run(["unshare", "-rn", "true"]).returncode:
        missing("needs strace, and the right to make a network namespace")
    (home := folder / "home").mkdir()
    # Nothing else is passed on, so no variable of ours can keep a library quiet.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    # Snakemake's Slurm plugin runs `scontrol`, which without a file would look up the site's own controller.
    environment["SLURM_CONF"] = os.devnull
    trace = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", "trace.txt"]
    command = ["unshare", "-rn", *trace, sys.executable, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    attempts = re.findall(r".*AF_INET.*", (folder / "trace.txt").read_text(errors="replace"))
    return attempts, [str(path.relative_to(home)) for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("way", WAYS_IN)
def test_scoring_reaches_for_no_network_and_leaves_only_our_files(tmp_path, way):
    attempts, files = traced(WAYS_IN[way], tmp_path)
    assert attempts == [] and [name for name in files if not name.startswith(".cache/lexitone/")] == []


def test_the_check_sees_an_attempt_and_a_file(tmp_path):
    code = "import pathlib, socket; socket.socket().connect_ex(('127.0.0.1', 9)); (pathlib.Path.home() / 'id').touch()"
    attempts, files = traced(["-c", code], tmp_path)
    assert len(attempts) == 1 and files == ["id"]
