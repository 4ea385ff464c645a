"""What outside data exists, and which of it is at hand for a run."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.files import sha256


class Role(StrEnum):
    POLARITY_SOURCE = "polarity source"
    CHARGED_WORDS = "charged words"  # People chose these as polar, so they are never taken for names.
    POLARITY_BENCHMARK = "polarity benchmark"
    LEFT_OUT_TEST = "left-out test"  # A model is also built without its words.
    SUBJECTIVITY_BENCHMARK = "subjectivity benchmark"
    PIPELINE = "pipeline"
    CONTEXT_TRAINING = "context training"
    CONTEXT_BENCHMARK = "context benchmark"
    MARK_BENCHMARK = "mark benchmark"  # Of targets, or of loaded words.
    PEER = "peer"


@dataclass(frozen=True)
class Resource:
    """catalogue.toml explains the fields."""

    name: str
    terms: str
    citation: str
    title: str = ""
    open: bool = False
    package: str = ""
    member: str = ""
    file: str = ""
    url: str = ""
    hub: str = ""
    language: str = ""
    reader: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    roles: list[str] = field(default_factory=list)
    weighing: dict[str, Any] = field(default_factory=dict)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))


@cache
def catalogue() -> dict[str, Resource]:
    return {name: Resource(name, **entry) for name, entry in _table()["resources"].items()}


def with_role(role: Role, language: str | None = None) -> list[str]:
    """An entry with no language serves every one."""
    entries = (each for each in catalogue().values() if role in each.roles)
    return [each.name for each in entries if language is None or each.language in (language, "")]


def package(name: str) -> dict[str, Any]:
    """A package's pin, and the members that are worth unpacking."""
    members = sorted(resource.member for resource in catalogue().values() if resource.package == name)
    return {"name": name, **_table()["packages"][name], "members": members}


class Shelf:
    """The resources that a run can use: the user's own copies first, then downloads."""

    def __init__(
        self, data: str | None = None, accepted: Sequence[str] = (), mirrors: Mapping[str, str] | None = None
    ) -> None:
        self.accepted, self.mirrors = accepted, mirrors or {}
        self.found = _find_by_name(Path(data)) if data else {}

    def own_copy(self, name: str) -> Path | None:
        resource = catalogue()[name]
        if resource.package == "nltk_data":
            folders = [*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)), "~/nltk_data"]
            copies = (Path(folder, resource.member + end).expanduser() for folder in folders for end in ("", ".zip"))
            return next((copy for copy in copies if copy.exists()), None)
        if Role.PIPELINE in resource.roles and (installed := find_spec(resource.package)) and installed.origin:
            return next(Path(installed.origin).parent.glob(f"{resource.package}-*"), None)
        return self.found.get(resource.file.lower())

    def url(self, name: str) -> str:
        return self.mirrors.get(name, catalogue()[name].url)

    def has(self, name: str) -> bool:
        if name not in catalogue():
            return False
        resource = catalogue()[name]
        may_download = (resource.open or name in self.accepted) and self.url(name)
        return bool(resource.package or resource.hub or self.own_copy(name) or may_download)

    def how_to_get(self, name: str) -> str:
        download = f", or `accept_terms: [{name}]`" if self.url(name) else ""
        return f"`data: FOLDER` with {catalogue()[name].file} in it{download}"

    def request(self, name: str) -> dict[str, Any]:
        """All that a job needs to fetch the resource."""
        if not self.has(name):
            raise LexitoneError(f"this target needs {name} ({catalogue()[name].terms}): set {self.how_to_get(name)}")
        resource, copy = catalogue()[name], self.own_copy(name)
        source = package(resource.package) if resource.package and not copy else None
        return {
            **{key: value for key, value in asdict(resource).items() if key not in ("roles", "weighing")},
            "url": self.url(name),
            "package": source,
            "copy": str(copy.resolve() if copy else ""),
        }


def _find_by_name(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise LexitoneError(f"data: {folder} is not a folder")
    wanted = {resource.file.lower() for resource in catalogue().values() if resource.file}
    found: dict[str, Path] = {}
    for parent, _, names in sorted(os.walk(folder)):
        for path in (Path(parent, name) for name in names):
            endings = ("/".join(path.parts[-size:]).lower() for size in (1, 2, 3))
            for name in wanted.intersection(endings):
                first = found.setdefault(name, path)
                # A publisher's archive may hold a variant in a folder below, as NRC-VAD's does.
                is_variant = first.parent != path.parent and first.parent in path.parents
                if first != path and not is_variant and sha256(first) != sha256(path):
                    raise LexitoneError(f"data: {first} and {path} have the same name and different content; keep one")
    return found
