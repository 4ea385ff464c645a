"""The one exception that is shown to users as a line, without a traceback."""

import importlib
import re
from types import ModuleType


class LexitoneError(Exception):
    """A fault that the user can mend. The message names the file, the place and the cause."""


def printable(text: str) -> str:
    """The text without control characters, which could start a new line or steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def describe(error: BaseException) -> str:
    """One line for any failure."""
    return printable(_cause(error))


def _cause(error: BaseException) -> str:
    if isinstance(error, LexitoneError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(f"{type(error).__name__}: {error}".split())


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise LexitoneError(f"this needs {module}: install Lexitone with its '{extra}' extra") from None
