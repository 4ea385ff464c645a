"""How many cores a job may use."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from numbers import Integral
from pathlib import Path

from lexitone.errors import LexitoneError

# What Snakemake, Slurm, Grid Engine, PBS, Torque and LSF set to the cores that they gave a job.
ALLOCATIONS = (
    "OMP_NUM_THREADS",
    "SLURM_CPUS_PER_TASK",
    "SLURM_CPUS_ON_NODE",
    "NSLOTS",
    "NCPUS",
    "PBS_NUM_PPN",
    "LSB_DJOB_NUMPROC",
)
CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_asked: ContextVar[int | None] = ContextVar("threads", default=None)


@cache
def _quota() -> float:
    with suppress(OSError, ValueError):  # There is no such file, or it says "max".
        time, period = map(int, CONTAINER_QUOTA.read_text().split())
        return math.ceil(time / period)
    return math.inf


def usable_cores() -> int:
    if asked := _asked.get():
        return asked
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    given = (os.environ.get(name, "") for name in ALLOCATIONS)
    return int(min(available, _quota(), *(int(each) for each in given if each.isdecimal() and int(each))))


def require_threads(threads: object) -> None:
    if threads is not None and (not isinstance(threads, Integral) or int(threads) < 1):
        raise LexitoneError(f"the threads are a whole number from 1, not {threads!r}")


@contextmanager
def using_threads(threads: int | None) -> Iterator[None]:
    """None changes nothing. The limit holds in this thread alone."""
    require_threads(threads)
    token = _asked.set(int(threads) if threads else _asked.get())
    try:
        yield
    finally:
        _asked.reset(token)
