"""Cut many texts into chunks, and number the distinct ones, so that Python need look at each only once.

No token reaches across two chunks, and most chunks are one bare word.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexitone.kernels.marking import compiled, copy, find, kernel, suited

# What a byte is: part of a chunk, a gap between two, a chunk by itself, or a stop.
PART, GAP, MARK, STOP = range(4)
END_OF_CHUNK = 0xFF  # No UTF-8 text holds this byte.
FIRST_CAPACITY, GROWTH = 1 << 18, 2  # For speed.
FNV_PRIME, HASH_BITS = 16_777_619, 0xFFFFFFFF
TAIL, NUMBER = range(2)
SLOT, START, END = range(1, 4)
PENDING_CHUNKS = 128  # For speed.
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

    def new_chunks(self) -> list[str]:
        return self.new.replace(bytes([END_OF_CHUNK]), b" ").decode(errors="surrogatepass").split(" ")[:-1]


class _Table(NamedTuple):
    slots: np.ndarray  # A hash table, with a chunk's TAIL and NUMBER in each row. A free slot has no tail.
    starts: np.ndarray  # Where each chunk's spelling starts.
    spellings: bytearray
    pending: np.ndarray  # The TAIL, SLOT, START and END of chunks that are cut out, and not yet looked up.
    seed: int  # Or a text could be written whose chunks all collide.


class ChunkIndex:
    """Chunks are numbered in the order in which they first come. A full index starts afresh."""

    def __init__(self, roles: bytes) -> None:
        self.roles = roles
        self._clear(FIRST_CAPACITY)

    def _clear(self, capacity: int) -> None:
        slots, starts = np.zeros((2 * capacity, 2), np.int64), np.zeros(capacity + 1, np.int32)
        pending = np.zeros((PENDING_CHUNKS, 4), np.int64)
        self.table = _Table(slots, starts, bytearray(16 * capacity), pending, secrets.randbits(32))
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
            found, start = _cut(data, roles, start, text_end, table)
            # The time goes in waiting for memory. In a loop that does nothing else, the waits overlap.
            for row in range(found):
                numbers[size + row] = table.slots[table.pending[row, SLOT], NUMBER]
            for row in range(found):
                slot = _slot_for(data, table, row)
                if not table.slots[slot, TAIL]:
                    if not _add_spelling(data, table.pending[row, START], table.pending[row, END], table, count):
                        return -1
                    table.slots[slot, TAIL], table.slots[slot, NUMBER] = table.pending[row, TAIL], count
                    count += 1
                numbers[size + row] = table.slots[slot, NUMBER]
            size += found
        offsets[text + 1], start = size, text_end + 1
    return count


@kernel
def _cut(data: bytes, roles: bytes, start: int, text_end: int, table: _Table) -> tuple[int, int]:
    """Fill `pending` with the next chunks. Returns how many there are, and where to go on."""
    row, pending = 0, table.pending
    while start < text_end and row < len(pending):
        if roles[data[start]] == GAP:
            start += 1
        else:
            end, code, pending[row, TAIL] = _chunk_at(data, roles, start, table.seed)
            pending[row, SLOT] = (code ^ code >> 15) & len(table.slots) - 1
            pending[row, START], pending[row, END] = start, end
            row, start = row + 1, end
    return row, start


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
def _slot_for(data: bytes, table: _Table, row: int) -> int:
    """The pending chunk's slot, or the free one where it belongs. A short chunk is known by its tail alone."""
    slot, start, end = table.pending[row, SLOT], table.pending[row, START], table.pending[row, END]
    while table.slots[slot, TAIL]:
        if table.slots[slot, TAIL] == table.pending[row, TAIL] and (
            end - start <= TAIL_BYTES
            or _is_spelt(data, start, end, table.spellings, table.starts[table.slots[slot, NUMBER]])
        ):
            break
        slot = slot + 1 & len(table.slots) - 1
    return int(slot)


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
