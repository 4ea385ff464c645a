"""What outside data exists, and which of it is at hand for a run."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.files import sha256


@dataclass(frozen=True)
class Resource:
    name: str
    terms: str
    citation: str
    open: bool = False  # May enter a model that is passed on.
    package: str = ""
    member: str = ""
    file: str = ""
    url: str = ""
    sha256: str = ""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("registry.toml").read_text(encoding="utf-8"))


@cache
def registry() -> dict[str, Resource]:
    return {name: Resource(name, **entry) for name, entry in _table()["resources"].items()}


def package(name: str) -> dict[str, Any]:
    """A package's pin, and the members that are worth unpacking."""
    members = sorted(resource.member for resource in registry().values() if resource.package == name)
    return {"name": name, **_table()["packages"][name], "members": members}


class Shelf:
    """The resources that a run can use: the user's own copies first, then downloads."""

    def __init__(
        self, data: str | None = None, accepted: Sequence[str] = (), mirrors: Mapping[str, str] | None = None
    ) -> None:
        self.accepted, self.mirrors = accepted, mirrors or {}
        self.found = _find_by_name(Path(data)) if data else {}

    def own_copy(self, name: str) -> Path | None:
        resource = registry()[name]
        if resource.package == "nltk_data":
            folders = [*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)), "~/nltk_data"]
            copies = (Path(folder, resource.member + end).expanduser() for folder in folders for end in ("", ".zip"))
            return next((copy for copy in copies if copy.exists()), None)
        if name.startswith("spacy_") and (installed := find_spec(resource.package)) and installed.origin:
            return next(Path(installed.origin).parent.glob(f"{resource.package}-*"), None)
        return self.found.get(resource.file.lower())

    def url(self, name: str) -> str:
        return self.mirrors.get(name, registry()[name].url)

    def has(self, name: str) -> bool:
        if name not in registry():
            return False
        return bool(registry()[name].package or self.own_copy(name) or (name in self.accepted and self.url(name)))

    def how_to_get(self, name: str) -> str:
        download = f", or `accept_terms: [{name}]`" if self.url(name) else ""
        return f"`data: FOLDER` with {registry()[name].file} in it{download}"

    def request(self, name: str) -> dict[str, Any]:
        """All that a job needs to fetch the resource."""
        if not self.has(name):
            raise LexitoneError(f"this target needs {name} ({registry()[name].terms}): set {self.how_to_get(name)}")
        resource, copy = registry()[name], self.own_copy(name)
        source = package(resource.package) if resource.package and not copy else None
        return {
            **asdict(resource),
            "url": self.url(name),
            "package": source,
            "copy": str(copy.resolve() if copy else ""),
        }


def _find_by_name(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise LexitoneError(f"data: {folder} is not a folder")
    wanted = {resource.file.lower() for resource in registry().values()}
    found: dict[str, Path] = {}
    for parent, _, names in sorted(os.walk(folder)):
        for name in names:
            if name.lower() in wanted:
                first = found.setdefault(name.lower(), path := Path(parent, name))
                if first != path and sha256(first) != sha256(path):
                    raise LexitoneError(f"data: {first} and {path} have the same name and different content; keep one")
    return found
