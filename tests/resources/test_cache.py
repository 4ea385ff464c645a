import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexitone.errors import LexitoneError
from lexitone.learning.vectors import cut_vectors
from lexitone.resources import labelled_sets, lexicons
from lexitone.resources.cache import fetch
from lexitone.resources.catalogue import Role, Shelf, catalogue
from lexitone.resources.lexicons import read_mpqa, read_polarities

CLUES = b"type=strongsubj len=1 word1=dire pos1=adj stemmed1=n priorpolarity=negative\n"


def publish(server, name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr(f"folder/{catalogue()[name].file}", content)
    server.files["/data.zip"] = archive.getvalue()
    return Shelf(accepted=[name], mirrors={name: f"{server.url}/data.zip"}).request(name)


def test_restricted_data_needs_its_terms_accepted():
    with pytest.raises(LexitoneError, match=r"accept_terms: \[mpqa\]"):
        Shelf().request("mpqa")


def test_runs_that_share_the_cache_download_once(server):
    request = publish(server, "mpqa", CLUES)
    server.delay = 0.2
    with ThreadPoolExecutor(3) as pool:
        assert [read_mpqa(path) for path in pool.map(fetch, [request] * 3)] == [{"dire": ("strong", -1)}] * 3
    assert len(server.requests) == 1


@pytest.mark.parametrize("damaged", [catalogue()["mpqa"].file, "manifest.json"])
def test_a_damaged_cache_mends_itself(server, damaged):
    request = publish(server, "mpqa", CLUES)
    fetch(request).with_name(damaged).write_bytes(b"rubbish")
    assert fetch(request).read_bytes() == CLUES
    assert len(server.requests) == 2


def test_big_vector_files_download_the_same_way(server):
    request = publish(server, "crawl", b"1 2\ngood 1.0 2.0\n")
    server.faults["/data.zip"] = ["drop"]
    assert cut_vectors(fetch(request), {"good"}).matrix.tolist() == [[1, 2]]


def test_a_web_page_is_not_taken_for_the_data(server):
    request = publish(server, "mpqa", CLUES)
    server.files["/data.zip"] = b"<!DOCTYPE html><p>Please sign in"
    with pytest.raises(LexitoneError, match="sent a web page"):
        fetch(request)


def test_the_users_own_copy_comes_first(write, tmp_path, monkeypatch):
    clues, words = write(f"data/deep/{catalogue()['mpqa'].file.upper()}", CLUES), write("nltk/corpora/words/en", "a")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk"))
    shelf = Shelf(str(tmp_path / "data"), ["mpqa"])
    assert (fetch(shelf.request("mpqa")), fetch(shelf.request("word_list"))) == (clues, words.parent)


@pytest.mark.parametrize(
    ("name", "terms"),
    [("mpqa", 6886), ("nrc_vad", 20007), ("semeval", 2799), ("scl_nma", 3207), ("bawl", 2902)],
)
def test_the_real_lexicons_read_whole(shared, name, terms):
    request = Shelf(str(shared)).request(name)
    ratings = read_polarities(fetch(request), request)
    assert len(ratings) == terms
    assert -1 <= min(ratings.values()) < -0.8 < 0.8 < max(ratings.values()) <= 1


def test_a_variant_in_a_folder_below_is_not_taken_for_the_lexicon(server, write, tmp_path):
    name, archive = catalogue()["nrc_vad"].file, io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr(f"NRC/BipolarScale/{name}", "variant")
        zipped.writestr(f"NRC/{name}", "usual")
    server.files["/data.zip"] = archive.getvalue()
    zipfile.ZipFile(archive).extractall(tmp_path / "data")
    shelves = Shelf(str(tmp_path / "data")), Shelf(accepted=["nrc_vad"], mirrors={"nrc_vad": f"{server.url}/data.zip"})
    assert [fetch(shelf.request("nrc_vad")).read_text() for shelf in shelves] == ["usual"] * 2


def test_every_entry_names_a_reader_and_roles_that_exist():
    for entry in catalogue().values():
        assert set(entry.roles) <= set(Role)
        assert not entry.reader or any(hasattr(module, f"read_{entry.reader}") for module in (lexicons, labelled_sets))
        assert entry.open or Role.CONTEXT_TRAINING not in entry.roles
