"""The per-user cache. Entries are checked on every use, mended when damaged, and locked while they are filled."""

import hashlib
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any

from filelock import FileLock

from lexitone.errors import LexitoneError, import_extra
from lexitone.io.files import PathLike, cache_folder, read_json, sha256, write_json
from lexitone.io.streams import decompressed, members, naming
from lexitone.resources.download import download

MANIFEST = "manifest.json"
HUB_FILES = [
    "config.json",
    "model.safetensors",
    "tokenizer*.json",
    "vocab.txt",
    "sentencepiece.bpe.model",
    "spiece.model",
]


def locate(path: PathLike) -> Path:
    """The file or folder that a rule's input stands for: a receipt's resource, or else the input itself."""
    return fetch(read_json(path)) if str(path).endswith(".receipt.json") else Path(path)


def fetch(request: dict[str, Any]) -> Path:
    if request["copy"]:
        copy = Path(request["copy"])
        return _unzipped(copy) if request["member"] and copy.suffix == ".zip" else copy
    if request["package"]:
        return fetch_package(request["package"], request["member"])
    return _hub_model(request["hub"]) if request["hub"] else _published_file(request)


def _hub_model(name: str) -> Path:
    """The hub's own client resumes, verifies and caches."""
    hub = import_extra("huggingface_hub", "train")
    return Path(hub.snapshot_download(name, allow_patterns=HUB_FILES))


def receipt_for(request: dict[str, Any]) -> dict[str, Any]:
    """The request, with the checksum of what it brought."""
    path = fetch(request)
    if path.is_file():
        return {**request, "found_sha256": sha256(path)}
    listing = "".join(f"{digest} {name}\n" for name, digest in _checksums(path).items())
    return {**request, "found_sha256": hashlib.sha256(listing.encode()).hexdigest()}


def fetch_package(package: dict[str, Any], member: str) -> Path:
    def fill(folder: Path) -> None:
        from rattler import Channel

        archive = folder.with_name(PurePosixPath(package["file"]).name)
        if not archive.exists():
            download(Channel("conda-forge").base_url + package["file"], archive, f"sha256:{package['sha256']}")
        try:
            with naming(archive), archive.open("rb") as file:
                for name, content in _package_files(file):
                    for wanted in package["members"]:
                        if (at := f"/{name}/".find(f"/{wanted}/")) >= 0:
                            _store(content, folder, name[at:])
        except LexitoneError:
            archive.unlink()
            raise
        archive.unlink()

    return _entry(f"{package['name']}-{package['sha256'][:12]}", member, fill)


def _package_files(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    for name, _, content in members(*decompressed(file)):
        if name.startswith("pkg-"):  # A .conda file is a zip round the real archive.
            yield from _package_files(content)
        else:
            yield name, content


def _published_file(request: dict[str, Any]) -> Path:
    wanted = PurePosixPath(request["file"]).name

    def fill(folder: Path) -> None:
        fetched = folder.with_name(f"{folder.name}.download")
        download(request["url"], fetched)
        try:
            with naming(request["url"]), fetched.open("rb") as file:
                head = file.read(100)
                file.seek(0)
                if head.lstrip().lower().startswith((b"<!doctype html", b"<html")):
                    raise LexitoneError(f"the server sent a web page, not {wanted}; put the file in the data folder")
                if not head.startswith(b"PK") or wanted.endswith((".zip", ".xlsx")):
                    _store(file, folder, wanted)
                    return
                with zipfile.ZipFile(file) as archive:
                    names = [name for name in archive.namelist() if PurePosixPath(name).name == wanted]
                    if not names:
                        raise LexitoneError(f"the archive holds no {wanted}")
                    # Folders below the top hold variants, such as NRC-VAD on another scale.
                    _store(archive.open(min(names, key=lambda name: name.count("/"))), folder, wanted)
        finally:
            fetched.unlink()

    return _entry(f"{request['name']}-{hashlib.sha256(request['url'].encode()).hexdigest()[:12]}", wanted, fill)


def _unzipped(archive: Path) -> Path:
    """NLTK's downloader leaves some of its data zipped."""

    def fill(folder: Path) -> None:
        with naming(archive), archive.open("rb") as file:
            for name, _, content in members(*decompressed(file)):
                _store(content, folder, name)

    return _entry(f"{archive.stem}-{sha256(archive)[:12]}", archive.stem, fill)


def _store(content: IO[bytes], folder: Path, name: str) -> None:
    target = (folder / name).resolve()
    if not target.is_relative_to(folder.resolve()):
        raise LexitoneError(f"{name} would land outside the cache")
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(content, file)


def _checksums(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): sha256(path) for path in sorted(folder.rglob("*")) if path.is_file()}


def _is_sound(folder: Path, member: str) -> bool:
    with suppress(OSError, LexitoneError, AttributeError):
        recorded = read_json(folder / MANIFEST).items()
        files = [(name, digest) for name, digest in recorded if f"{name}/".startswith(f"{member}/")]
        return bool(files) and all(sha256(folder / name) == digest for name, digest in files)
    return False


def _entry(name: str, member: str, fill: Callable[[Path], None]) -> Path:
    folder = cache_folder() / name
    if not _is_sound(folder, member):
        with FileLock(cache_folder() / f"{name}.lock"):
            if not _is_sound(folder, member):  # Another run may have filled it meanwhile.
                fresh = folder.with_name(f"{name}.new")
                shutil.rmtree(fresh, ignore_errors=True)
                fresh.mkdir()
                fill(fresh)
                write_json(fresh / MANIFEST, _checksums(fresh))
                shutil.rmtree(folder, ignore_errors=True)
                fresh.replace(folder)
    if not (folder / member).exists():
        raise LexitoneError(f"{name} holds no {member}")
    return folder / member
