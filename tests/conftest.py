import functools
import shutil
import signal

import pytest
from helpers import SHARED, missing
from hypothesis import settings
from loopback import Server

from lexitone.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the commands that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        missing("needs the research data in ../shared/data, which cannot be redistributed")
    return SHARED


@pytest.fixture(scope="module", params=[-1, float("inf")], ids=["compiled", "uncompiled"])
def compiled_or_not(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lexitone.kernels.marking.UNCOMPILED_BYTES", request.param)
        yield


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the command in this process. Returns its output, or its one line of error if it must fail."""
    monkeypatch.chdir(tmp_path)

    def cli(*arguments, fails=False):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        return err if fails else out

    return cli


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXITONE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr("lexitone.resources.download.FIRST_PAUSE_SECONDS", 0.01)
    with Server() as running:
        yield running


@pytest.fixture
def new_page():
    """Opens pages in one Chromium profile. A script error in any of them fails the test."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium")):
        missing("needs chromium on PATH")
    errors = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        context = browser.new_context(offline=True)
        context.on("weberror", lambda error: errors.append(error.error))
        yield functools.partial(_open, context)
        browser.close()
    assert not errors


def _open(context, path, width=1100):
    page = context.new_page()
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    return page
