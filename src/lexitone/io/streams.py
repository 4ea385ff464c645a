"""Open compressed files and archives by their first bytes, whatever they are called."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import zstandard

from lexitone.errors import LexitoneError
from lexitone.io.bzip2 import bzip2_blocks

HEAD_BYTES = 1 << 14
CHUNK_BYTES = 1 << 20  # For speed.
MAX_LAYERS = 6


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self.chunks = iter(chunks)
        self.rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self.rest:
            chunk = next(self.chunks, None)
            if chunk is None:
                return 0
            self.rest = memoryview(chunk)
        size = min(len(buffer), len(self.rest))
        buffer[:size], self.rest = self.rest[:size], self.rest[size:]
        return size


def from_chunks(chunks: Iterable[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Chunks(chunks), 1 << 16)


def chunks_of(stream: IO[bytes], first: bytes = b"") -> Iterator[bytes]:
    yield first
    while chunk := stream.read(CHUNK_BYTES):
        yield chunk


def is_file(stream: IO[bytes]) -> bool:
    return isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable()


def peek(stream: IO[bytes], size: int = HEAD_BYTES) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still starts with them."""
    head = stream.read(size)
    if is_file(stream) or isinstance(stream, io.BytesIO):
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, from_chunks(chunks_of(stream, head))


@contextmanager
def seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """The stream, or a scratch copy of it, for a format that is read from its end or read twice."""
    if is_file(stream) or isinstance(stream, io.BytesIO):
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def is_bzip2(head: bytes) -> bool:
    return head[:3] == b"BZh" and head[3:4].isdigit()


def _zstd_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    # The library's own reader ends silently on a truncated frame.
    frame = None
    while data := stream.read(1 << 12):
        while data:
            frame = frame or zstandard.ZstdDecompressor().decompressobj()
            yield frame.decompress(data)
            data, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError


def decompressed(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The head and the stream of the content, under any gzip, bzip2, xz and Zstandard layers."""
    inner: Any
    for _ in range(MAX_LAYERS):
        head, stream = peek(stream)
        if head.startswith(b"\x1f\x8b"):
            inner = gzip.GzipFile(fileobj=stream)
        elif is_bzip2(head):
            inner = from_chunks(data for _, data in bzip2_blocks(stream)) if is_file(stream) else bz2.BZ2File(stream)
        elif head.startswith(b"\xfd7zXZ\0"):
            inner = lzma.LZMAFile(stream)  # noqa: SIM115
        elif head.startswith(b"\x28\xb5\x2f\xfd"):
            inner = from_chunks(_zstd_chunks(stream))
        else:
            return head, stream
        stream = inner
    raise LexitoneError(f"compressed more than {MAX_LAYERS} times over")


def is_archive(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06")) or head[257:262] == b"ustar"


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a missing or damaged header for the archive's end."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise EOFError from None


def members(head: bytes, stream: IO[bytes]) -> Iterator[tuple[str, int, IO[bytes]]]:
    """The name, size and content of each file in a zip or tar archive. Read each before asking for the next."""
    if head.startswith(b"PK"):
        if not stream.seekable():
            raise LexitoneError("a large or compressed zip archive inside another file: unpack it first")
        with zipfile.ZipFile(stream) as zipped:
            for entry in zipped.infolist():
                if entry.flag_bits & 1:
                    raise LexitoneError("the archive is protected by a password")
                if not entry.is_dir():
                    with zipped.open(entry) as content:
                        yield entry.filename, entry.file_size, content
        return
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_StrictHeader, bufsize=1 << 16) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # Or millions of headers pile up.
            if member.isfile() and (extracted := archive.extractfile(member)):
                yield member.name, member.size, extracted
    while stream.read(CHUNK_BYTES):  # The checksum is at the very end.
        pass


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turn every way in which reading can fail into one error that names the file and the cause."""
    try:
        yield
    except LexitoneError as error:
        raise LexitoneError(f"{name}: {error}") from None
    except EOFError:
        raise LexitoneError(f"{name}: the file is truncated") from None
    except (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, zstandard.ZstdError) as error:
        raise LexitoneError(f"{name}: the file is truncated or damaged ({error})") from None
    except UnicodeError as error:
        raise LexitoneError(
            f"{name}: not valid {getattr(error, 'encoding', 'Unicode')} text; save it as UTF-8"
        ) from None
    except OSError as error:
        raise LexitoneError(f"{name}: {error.strerror or f'the file is damaged ({error})'}") from None
