"""Compile kernels with Numba. The result is kept beside the package, or else in the user's cache."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_features
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic, overload, register_jitable

from lexitone.kernels.marking import copy, find

_memchr = numba.types.ExternalFunction("memchr", numba.intp(numba.intp, numba.intc, numba.intp))
_memmove = numba.types.ExternalFunction("memmove", numba.intp(numba.intp, numba.intp, numba.intp))


def _options(builds: bool) -> dict[str, bool]:
    """Kernels read files from anywhere, so every index is checked."""
    return {"boundscheck": True, "_nrt": builds, "forceinline": not builds}


@intrinsic
def _address(typing_context: Any, data: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        item = builder.gep(context.make_array(data)(context, builder, arguments[0]).data, [arguments[1]])
        return builder.ptrtoint(item, context.get_value_type(numba.intp))

    return numba.intp(data, numba.intp), generate


def _find(data: Any, byte: Any, start: Any) -> Any:
    if not 0 <= start < len(data):
        return len(data)
    found = _memchr(_address(data, start), numba.intc(byte), len(data) - start)
    return found - _address(data, 0) if found else len(data)


def _copy(data: Any, start: Any, end: Any, target: Any, size: Any) -> Any:
    if not (0 <= start <= end <= len(data) and 0 <= size <= len(target) - (end - start)):
        raise IndexError
    _memmove(_address(target, size), _address(data, start), _address(data, end) - _address(data, start))
    return size + end - start


overload(find, _options(False), strict=False)(lambda data, byte, start: _find)
overload(copy, _options(False), strict=False)(lambda data, start, end, target, size: _copy)


@cache
def _make_known(helper: Callable[..., Any], builds: bool) -> None:
    register_jitable(**_options(builds))(helper)


class _QuickCache(FunctionCache):
    """Numba's own first imports all that it can compile, and SciPy with it. Stored code needs only its runtime."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        return self._load_overload(signature, context)


def compile_kernel(function: Callable[..., Any], kernels: Mapping[Any, bool], version: str) -> Any:
    """`kernels` has this one and all that it calls, and says of each whether it builds lists or arrays."""
    for helper, builds in kernels.items():
        _make_known(helper, builds)
    # The name is that of the stored code. A cluster's nodes may share a folder, and differ in their processors.
    mark = hashlib.sha256(f"{version} {get_host_cpu_features().flatten()}".encode()).hexdigest()[:12]
    function.__qualname__ = f"{function.__name__}_{mark}"
    dispatcher = numba.njit(**_options(kernels[function]))(function)
    with suppress(RuntimeError):  # No folder can be written to.
        dispatcher._cache = _QuickCache(function)
    return dispatcher
