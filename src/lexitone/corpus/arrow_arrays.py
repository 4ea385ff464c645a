"""Move data between NumPy and Arrow by buffer. Arrow's own converters import pandas, which doubles a job's start-up."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa


def from_numpy(values: np.ndarray) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def from_strings(encoded: Iterable[bytes]) -> pa.Array:
    items = list(encoded)
    offsets = np.cumsum([0, *map(len, items)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(items), pa.py_buffer(offsets), pa.py_buffer(b"".join(items)))


def to_numpy(values: pa.Array) -> np.ndarray:
    if values.type == pa.bool_():
        return np.from_dlpack(values.cast(pa.uint8())).astype(bool)
    return np.from_dlpack(values)
