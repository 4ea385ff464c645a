"""Bytes to lines of text, for every reader."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike
from lexitone.io.streams import chunks_of, decompressed, from_chunks, naming, peek

MAX_LINE_BYTES = 10_000_000
ENCODINGS = ["utf-8", "windows-1252"]
# Windows-1252 gives a letter to almost any byte. No Western word has four accents in a row, or UTF-8's pairs.
NOT_WESTERN = re.compile(rb"[\xc0-\xff][\x80-\xff]{3}|[\xc2\xc3][\x80-\xbf]|\xe2\x80|[\x81-\x83][\x40-\xfc][\x81-\x9f]")
AS_BROWSERS_READ = {"iso-8859-1": "cp1252", "us-ascii": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
WRAPPED_LENGTHS = range(50, 101)
LINE_ENDS = tuple('.!?:"”“»)]。！？।')


def require_encoding(encoding: str | None) -> None:
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise LexitoneError(f"--encoding: '{encoding}' is not an encoding") from None


def unmarked(stream: IO[bytes], encoding: str | None = None) -> IO[bytes]:
    """The stream as UTF-8, if the user or a byte-order mark names its encoding; and otherwise as it is."""
    from bs4.dammit import EncodingDetector  # Most jobs need no decoding, and this takes a fifth of their start-up.

    head, stream = peek(stream, 4)
    if not (encoding := encoding or EncodingDetector.strip_byte_order_mark(head)[1]):
        return stream
    chunks = map(str.encode, codecs.iterdecode(chunks_of(stream), encoding))
    return from_chunks(chunks_of(from_chunks(chunks), next(chunks, b"").removeprefix(codecs.BOM_UTF8)))


def byte_lines(stream: IO[bytes], limit: int) -> Iterator[bytes | None]:
    """Each line with its end, whichever system wrote it. None stands for a line of more than `limit` bytes."""
    # Latin-1 keeps every byte as it is, and only the text layer knows all three line ends.
    reader = io.TextIOWrapper(stream, "latin-1", newline="")
    try:
        while line := reader.readline(limit + 1):
            too_long = len(line) > limit
            yield None if too_long else line.encode("latin-1")
            while too_long and line and not line.endswith(("\n", "\r")):
                line = reader.readline(limit)
    finally:
        if not reader.closed:
            reader.detach()  # Or it would close a stream that is read again.


def decoded(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    result = UnicodeDammit(data, known_definite_encodings=ENCODINGS)
    if result.original_encoding != "utf-8" and (result.original_encoding not in ENCODINGS or NOT_WESTERN.search(data)):
        raise LexitoneError("this is neither UTF-8 nor Windows-1252; save it as UTF-8, or name it with --encoding")
    return result.unicode_markup or ""


def decoded_as(data: bytes, given: str | None, declared: str | None) -> str:
    """For a page or a mail, which names its own encoding. Programs save one as UTF-8, and leave that name as it was."""
    from bs4.dammit import UnicodeDammit

    declared = AS_BROWSERS_READ.get((declared or "").lower(), declared or "")
    if not (given or declared or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))):
        return decoded(data)
    first = [given] if given else [declared] if "2022" in declared else []  # ISO 2022 passes for UTF-8.
    return UnicodeDammit(data, first, user_encodings=["utf-8", declared or "utf-8"]).unicode_markup or ""


def text_lines(
    stream: IO[bytes], limit: int = MAX_LINE_BYTES, skip: Callable[[str], None] | None = None
) -> Iterator[str]:
    """Each line is decoded alone, so one odd byte cannot garble another row. A line over `limit` may `skip`."""
    for number, line in enumerate(byte_lines(unmarked(stream), limit), 1):
        if line is None and skip:
            skip(f"line {number} is longer than {limit:,} bytes")
            line = b"\n"
        try:
            if line is None:
                raise LexitoneError(f"the line is longer than {limit:,} bytes")
            if b"\0" in line:
                raise LexitoneError("this is binary data, or UTF-16 with no mark, which --encoding can name")
            yield decoded(line)
        except LexitoneError as error:
            raise LexitoneError(f"line {number}: {error}") from None


def read_lines(path: PathLike) -> list[str]:
    with naming(path), Path(path).open("rb") as file:
        return [line.rstrip("\r\n") for line in text_lines(decompressed(file)[1])]


def unwrapped(text: str) -> str:
    """Line ends in mid-sentence become spaces. Every character keeps its place."""
    lines = text.splitlines(keepends=True)
    return "".join(
        line.rstrip().ljust(len(line)) if is_wrapped(line.strip(), following.strip()) else line
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line of plain text was broken in mid-sentence. Both lines are stripped."""
    is_unfinished = bool(line and following) and not line.endswith(LINE_ENDS)
    # A headline has no full stop either, but is short, and what follows it starts with a capital.
    return is_unfinished and (following[0].islower() or len(line) in WRAPPED_LENGTHS)
