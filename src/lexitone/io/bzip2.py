"""Read a bzip2 file from any offset, so that several jobs can share one large dump.

Blocks are independent, and start with a 48-bit pattern at any bit. Each is cut out and wrapped as a stream of its own.
This needs no index, and works on single-stream and multistream files alike.
"""

import io
from collections.abc import Iterator
from itertools import product
from typing import IO

import indexed_bzip2

from lexitone.errors import LexitoneError

BLOCK_MAGIC, END_MAGIC = 0x314159265359, 0x177245385090
MAGIC_BITS, CRC_BITS = 48, 32
WINDOW_BYTES = 1 << 21  # For speed.
MAX_BLOCK_BYTES = 1 << 21
# Wherever a pattern starts, the next pair of bytes at an even offset holds 16 of its bits.
TELLING_PAIRS: dict[int, list[tuple[int, int]]] = {}
for _magic, _lead in product((BLOCK_MAGIC, END_MAGIC), range(16)):
    TELLING_PAIRS.setdefault(_magic >> MAGIC_BITS - 16 - _lead & 0xFFFF, []).append((_magic, _lead))


def _bits(data: bytes, start: int, end: int) -> int:
    return int.from_bytes(data[start // 8 : (end + 7) // 8]) >> (-end % 8) & ((1 << end - start) - 1)


def _boundaries(data: bytes) -> list[tuple[int, int]]:
    """The bit position and the pattern of every block start and stream end."""
    import numpy as np

    pairs = np.frombuffer(data, ">u2", len(data) // 2)
    telling = np.zeros(1 << 16, bool)
    telling[list(TELLING_PAIRS)] = True
    found = []
    for at in np.flatnonzero(telling.take(pairs)).tolist():
        for magic, lead in TELLING_PAIRS[int(pairs[at])]:
            bit = at * 16 - lead
            if 0 <= bit <= len(data) * 8 - MAGIC_BITS and _bits(data, bit, bit + MAGIC_BITS) == magic:
                found.append((bit, magic))
    return sorted(found)


def _as_stream(data: bytes, start: int, end: int) -> bytes:
    """The block between these bits, moved to the start of a byte, with a stream's head and end."""
    import numpy as np

    whole_bytes, odd_bits = divmod(end - start, 8)
    raw = np.frombuffer(data, np.uint8, whole_bytes + 1, start // 8)
    moved = raw[:-1] << start % 8 | raw[1:] >> 8 - start % 8
    crc = _bits(data, start + MAGIC_BITS, start + MAGIC_BITS + CRC_BITS)
    ending = (_bits(data, end - odd_bits, end) << MAGIC_BITS | END_MAGIC) << CRC_BITS | crc
    size = odd_bits + MAGIC_BITS + CRC_BITS
    return b"".join([b"BZh9", moved.tobytes(), (ending << -size % 8).to_bytes((size + 7) // 8)])


def _decode(data: bytes, start: int, end: int) -> bytes | None:
    stream = io.BytesIO(_as_stream(data, start, end))
    try:
        with indexed_bzip2.open(stream, parallelization=1) as reader:
            return bytes(reader.read()) or None
    except (ValueError, RuntimeError, OSError):
        return None


def bzip2_blocks(file: IO[bytes], start: int = 0) -> Iterator[tuple[int, bytes]]:
    """The file offset and the content of each block that begins at or after `start`."""
    file.seek(start)
    data, block, handled = b"", None, -1  # `block` and `handled` are bit positions in `data`.
    ended = None
    while more := file.read(WINDOW_BYTES):
        data += more
        for bit, magic in _boundaries(data):
            if bit <= handled:
                continue
            handled = bit
            if block is not None:
                content = _decode(data, block, bit)
                if content is None:  # Damage, or the pattern by chance inside a block: try up to the next one.
                    if bit - block > MAX_BLOCK_BYTES * 8:
                        break
                    continue
                yield start + block // 8, content
            block = bit if magic == BLOCK_MAGIC else None
            ended = None if block is not None else start + (bit + MAGIC_BITS + CRC_BITS + 7) // 8
        used = max(len(data) - 8, 0) if block is None else block // 8
        if len(data) - used > MAX_BLOCK_BYTES:
            break
        data, start, handled = data[used:], start + used, handled - used * 8
        block = None if block is None else block % 8
    if block is not None and handled > block:
        raise LexitoneError(f"the file is damaged near byte {start + block // 8:,}")
    if block is not None or (ended is not None and ended != file.tell()):
        raise EOFError
