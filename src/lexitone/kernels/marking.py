"""Kernels: tight loops in plain Python, which Numba compiles once there is enough work for them.

Loading Numba takes a third of a second, so a small job runs the very same functions uncompiled. A kernel uses only
numbers, bytes, tuples, lists and arrays, and calls only other kernels.
"""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
UNCOMPILED_BYTES = 2_000_000  # For speed.
_kernels: dict[Callable[..., Any], bool] = {}  # Whether each may build lists and arrays.
_bytes_seen = 0


def kernel(function: Function) -> Function:
    """Most build no list or array. Numba then need not count references to their arguments."""
    _kernels[function] = False
    return function


def building_kernel(function: Function) -> Function:
    _kernels[function] = True
    return function


def find(data: bytes, byte: int, start: int) -> int:
    """Where the byte next stands, or else the length of the data."""
    at = data.find(byte, start)
    return len(data) if at < 0 else at


def copy(data: Any, start: int, end: int, target: Any, size: int) -> int:
    """Add a stretch to the first `size` items of the target, which are of the same type. Returns the new size."""
    target[size : size + end - start] = data[start:end]
    return size + end - start


def suited(function: Function, size: int) -> Function:
    """The kernel for `size` more bytes of text: compiled, once this process has met enough of them."""
    global _bytes_seen
    _bytes_seen += size
    return compiled(function) if _bytes_seen > UNCOMPILED_BYTES else function


@cache
def compiled(function: Any) -> Any:
    from lexitone.kernels.compiler import compile_kernel

    used = [function, *_used_by(function)]
    kernels = {each: _kernels[each] for each in used if inspect.isfunction(each) and each in _kernels}
    # Numba's own cache would miss a change to a helper or a constant in another file.
    sources = sorted({inspect.getfile(each) for each in [compile_kernel, *used] if _has_source(each)})
    constants = [each for each in used if not callable(each) and not inspect.ismodule(each)]
    version = hashlib.sha256(b"".join(Path(path).read_bytes() for path in sources) + repr(constants).encode())
    return compile_kernel(function, kernels, version.hexdigest())


def _used_by(function: Any) -> Iterator[Any]:
    for name in function.__code__.co_names:
        if name in function.__globals__:
            yield (value := function.__globals__[name])
            if inspect.isfunction(value) and value in _kernels:
                yield from _used_by(value)


def _has_source(value: Any) -> bool:
    return callable(value) and (inspect.isfunction(value) or getattr(value, "__module__", "").startswith("lexitone."))
