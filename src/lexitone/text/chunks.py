"""Cut many texts into chunks, and number the distinct ones, so that Python need look at each only once.

No token reaches across two chunks, and most chunks are one bare word.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexitone.text.kernels import compiled, copy, find, kernel, suited

# What a byte is: part of a chunk, a gap between two, a chunk by itself, or a stop.
PART, GAP, MARK, STOP = range(4)
END_OF_CHUNK = 0xFF  # No UTF-8 text holds this byte.
FIRST_CAPACITY, GROWTH = 1 << 18, 4
FNV_PRIME, HASH_BITS = 16_777_619, 0xFFFFFFFF
TAIL_BYTES = 7
TAIL_BITS = (1 << 8 * TAIL_BYTES) - 1


def byte_roles(gaps: str, marks: str = "", stops: str = "") -> bytes:
    """A stop stands alone too, unless it may be part of a word or a number, as in "U.S." and "1,000"."""
    roles = bytearray(256)
    for characters, role in ((gaps, GAP), (marks, MARK), (stops, STOP)):
        for byte in characters.encode("ascii"):
            roles[byte] = role
    roles[END_OF_CHUNK] = GAP
    return bytes(roles)


class Chunked(NamedTuple):
    numbers: np.ndarray
    offsets: np.ndarray  # Where each text's numbers start, and where the last one's end.
    first_new: int  # It is 0 if the index has started afresh.
    new: bytes  # The chunks from that number on, each followed by END_OF_CHUNK.


class _Table(NamedTuple):
    """A hash table. The first two have an entry for each slot, and a free slot has no tail."""

    tails: np.ndarray
    numbers: np.ndarray
    starts: np.ndarray  # Where each chunk's spelling starts.
    spellings: bytearray
    seed: int  # Or a text could be written whose chunks all collide.


class ChunkIndex:
    """Chunks are numbered in the order in which they first come. A full index starts afresh."""

    def __init__(self, roles: bytes) -> None:
        self.roles = roles
        self._clear(FIRST_CAPACITY)

    def _clear(self, capacity: int) -> None:
        tails, numbers = np.zeros(2 * capacity, np.int64), np.zeros(2 * capacity, np.int32)
        self.table = _Table(
            tails, numbers, np.zeros(capacity + 1, np.int64), bytearray(16 * capacity), secrets.randbits(32)
        )
        self.count = 0

    def number(self, texts: Sequence[bytes], always_compiled: bool = False) -> Chunked:
        data = bytes([END_OF_CHUNK]).join([*texts, b""])
        numbers, offsets = np.empty(len(data), np.int32), np.zeros(len(texts) + 1, np.int32)
        number_chunks = compiled(_number_chunks) if always_compiled else suited(_number_chunks, len(data))
        while (count := number_chunks(data, self.roles, self.table, self.count, numbers, offsets)) < 0:
            self._clear(FIRST_CAPACITY if self.count else GROWTH * (len(self.table.starts) - 1))
        first_new, self.count = self.count, count
        new = self.table.spellings[self.table.starts[first_new] : self.table.starts[count]]
        return Chunked(numbers[: offsets[-1]], offsets, first_new, bytes(new))


@kernel
def _number_chunks(
    data: bytes, roles: bytes, table: _Table, count: int, numbers: np.ndarray, offsets: np.ndarray
) -> int:
    """Returns how many chunks the table now holds, or -1 if it is full."""
    size = start = 0
    for text in range(len(offsets) - 1):
        text_end = find(data, END_OF_CHUNK, start)
        while start < text_end:
            if roles[data[start]] == GAP:
                start += 1
                continue
            end, code, tail = _chunk_at(data, roles, start, table.seed)
            slot = _slot_for(data, start, end, code, tail, table)
            if not table.tails[slot]:
                if not _add_spelling(data, start, end, table, count):
                    return -1
                table.tails[slot], table.numbers[slot] = tail, count
                count += 1
            numbers[size] = table.numbers[slot]
            size, start = size + 1, end
        offsets[text + 1], start = size, text_end + 1
    return count


@kernel
def _chunk_at(data: bytes, roles: bytes, start: int, code: int) -> tuple[int, int, int]:
    """Its end; its hash; and its tail, which is its last bytes and its length as one number."""
    end, tail, has_stop = start, 0, False
    while True:
        role = roles[data[end]]
        if role != PART:
            if role != STOP or not (has_stop or roles[data[end + 1]] == PART):
                break
            has_stop = True
        code = (code ^ data[end]) * FNV_PRIME & HASH_BITS
        tail = (tail << 8 | data[end]) & TAIL_BITS
        end += 1
    if end == start:  # A mark or a stop, by itself.
        end, code, tail = end + 1, code ^ data[end], tail | data[end]
    return end, code, tail << 4 | min(end - start, TAIL_BYTES + 1)


@kernel
def _slot_for(data: bytes, start: int, end: int, code: int, tail: int, table: _Table) -> int:
    """The chunk's slot, or the free one where it belongs. A short chunk is known by its tail alone."""
    last = len(table.tails) - 1
    slot = (code ^ code >> 15) & last
    while table.tails[slot]:
        if table.tails[slot] == tail and (
            end - start <= TAIL_BYTES or _is_spelt(data, start, end, table.spellings, table.starts[table.numbers[slot]])
        ):
            break
        slot = slot + 1 & last
    return slot


@kernel
def _add_spelling(data: bytes, start: int, end: int, table: _Table, number: int) -> bool:
    """Returns whether there was room."""
    if number + 1 == len(table.starts) or table.starts[number] + end - start >= len(table.spellings):
        return False
    size = copy(data, start, end, table.spellings, table.starts[number])
    table.spellings[size], table.starts[number + 1] = END_OF_CHUNK, size + 1
    return True


@kernel
def _is_spelt(data: bytes, start: int, end: int, spellings: bytearray, at: int) -> bool:
    for offset in range(end - start):
        if spellings[at + offset] != data[start + offset]:
            return False
    return spellings[at + end - start] == END_OF_CHUNK
