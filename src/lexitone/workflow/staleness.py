"""What Snakemake does not notice by itself: changed code, an upgraded library, and a file replaced by an older one."""

import ast
import hashlib
import json
import os
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, NamedTuple

import lexitone
from lexitone.io.files import PathLike, sha256

PACKAGE = Path(lexitone.__file__).parent
DATA_SUFFIXES = (".toml", ".html", ".css", ".js")
HASHED_BYTES = 4 << 20
# These shape messages and logs, or share out the work. They never shape a result.
INERT_MODULES = (
    "lexitone.errors",
    "lexitone.io.progress",
    "lexitone.io.processes",
    "lexitone.io.cores",
    "lexitone.workflow.job",
)
# A constant with this comment is left out of the hash.
SPEED_ONLY = "# For speed"
# The libraries that shape a result, by the name that they are imported under. Plumbing is left out.
LIBRARIES = {
    name: name
    for name in """ftfy jinja2 krippendorff libzim matplotlib lxml matplotlib_venn nltk numpy onnx onnxruntime openpyxl
    orjson pandas pyarrow pypdf pyreadstat pysubs2 regex scipy selectolax sentencepiece sentencex spacy
    striprtf textblob torch trafilatura transformers vaderSentiment""".split()
} | {
    "mailparser_reply": "mail-parser-reply",
    "markdown_it": "markdown-it-py",
    "bs4": "beautifulsoup4",
    "docx": "python-docx",
    "fasttext": "fasttext-community",
    "sklearn": "scikit-learn",
}
SEGMENTER_LIBRARIES = {"jieba": ["rjieba"], "fugashi": ["fugashi", "unidic-lite"], "pythainlp": ["pythainlp"]}


class _Source(NamedTuple):
    meaning: str  # A hash that comments and layout do not change.
    files: list[Path]  # The modules and data files that it names.
    libraries: set[str]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _module_path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def installed_version(library: str) -> str:
    try:
        return version(library)
    except (PackageNotFoundError, ValueError):
        return ""


@cache
def _inspect(path: Path) -> _Source:
    if path.suffix == ".toml":
        return _Source(_digest(repr(tomllib.loads(path.read_text("utf-8")))), [], set())
    if path.suffix != ".py":
        return _Source(sha256(path), [], set())
    tree = ast.parse(source := path.read_text("utf-8"))
    inert = {number for number, line in enumerate(source.split("\n"), 1) if SPEED_ONLY in line}
    tree.body = [node for node in tree.body if not (isinstance(node, ast.Assign) and node.lineno in inert)]
    files: list[Path] = []
    modules = []
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(name)) if name.endswith(DATA_SUFFIXES) and name[0].isalpha():
                files += path.parent.glob(name)
            case ast.ImportFrom(module=str(name)):
                modules.append(name)
            case ast.Import():
                modules += [alias.name for alias in node.names]
            case ast.Call(func=ast.Name(id="import_extra"), args=[ast.Constant(value=str(name)), *_]):
                modules.append(name)
            case ast.Module() | ast.ClassDef() | ast.FunctionDef() if ast.get_docstring(node, False):
                del node.body[0]
    files += [_module_path(name) for name in modules if name.startswith("lexitone.") and name not in INERT_MODULES]
    libraries = {LIBRARIES[top] for name in modules if (top := name.split(".")[0]) in LIBRARIES}
    return _Source(_digest(ast.unparse(tree)), [each for each in files if each.is_file()], libraries)


@cache
def code_hash(script: Path, unused: tuple[str, ...] = ()) -> str:
    """Changes with the script, or with any module, data table or library that it reaches but for the `unused`."""
    seen, queue, skipped = {script}, [script], set(map(_module_path, unused))
    while queue:
        new = set(_inspect(queue.pop()).files) - seen - skipped
        seen |= new
        queue += new
    libraries = sorted(set().union(*(_inspect(path).libraries for path in seen)))
    return _digest([sorted(_inspect(path).meaning for path in seen), list(map(installed_version, libraries))])


def stamp(*paths: PathLike | None) -> str:
    """Changes when a user's file does, or one in a user's folder: by content if it is small, else by size and time."""
    marks = []
    for path in map(Path, filter(None, paths)):
        for file in filter(Path.is_file, sorted(path.rglob("*")) if path.is_dir() else [path]):
            if "__pycache__" not in file.parts:
                mark = sha256(file) if file.stat().st_size <= HASHED_BYTES else quick_stamp([file])
                marks.append([str(file.relative_to(path)), mark])
    return _digest(marks)


def quick_stamp(paths: Iterable[PathLike]) -> str:
    return _digest([(status.st_size, status.st_mtime_ns) for status in map(os.stat, paths)])


def step_settings(script: Path, **values: Any) -> Callable[[Any], dict[str, Any]]:
    """A rule's one param: exactly its settings, and its code's hash. A value may be a function of the wildcards.

    The value `unused` names modules that the script imports, but that this job does not run.
    """

    def settings(wildcards: Any) -> dict[str, Any]:
        resolved = {name: value(wildcards) if callable(value) else value for name, value in values.items()}
        code = code_hash(script, tuple(resolved.pop("unused", ())))
        return dict(json.loads(json.dumps({**resolved, "code": code})))

    return settings
