"""The small steps that the kernels for wikitext and HTML share. They work on UTF-8 bytes."""

from lexitone.kernels.marking import find, kernel

LESS, GREATER, SLASH, BANG, DASH, BAR, SPACE, NEWLINE = b"<>/!-| \n"
LETTER_BITS, NAME_BITS = 5, 60
TO_LOWER_CASE = 0x20
FIRST_LETTER, LAST_LETTER = b"az"
SPACES = [chr(code).encode() for code in range(0x3001) if chr(code).isspace()]
SPACE_NUMBERS = tuple(map(int.from_bytes, SPACES))


@kernel
def is_letter(byte: int) -> bool:
    return FIRST_LETTER <= byte | TO_LOWER_CASE <= LAST_LETTER


@kernel
def byte_at(data: bytes, at: int) -> int:
    return data[at] if 0 <= at < len(data) else 0


@kernel
def after_spaces(data: bytes, at: int, end: int) -> int:
    while at < end:
        size = 1 if data[at] < 0xC0 else 2 if data[at] < 0xE0 else 3
        character = 0
        for offset in range(size):
            character = character << 8 | byte_at(data, at + offset)
        if character not in SPACE_NUMBERS:
            break
        at += size
    return at


@kernel
def find_two(data: bytes, byte: int, start: int) -> int:
    at = find(data, byte, start)
    while at < len(data) and byte_at(data, at + 1) != byte:
        at = find(data, byte, at + 1)
    return at


@kernel
def read_name(data: bytes, at: int) -> tuple[int, int]:
    """The name that starts here, in either case, and its end. It is given as a number, which is quick to compare."""
    name = 0
    while at < len(data) and is_letter(data[at]):
        name = (name << LETTER_BITS | data[at] & (1 << LETTER_BITS) - 1) & (1 << NAME_BITS) - 1
        at += 1
    return name, at


def name_of(tag: str) -> int:
    return read_name(tag.encode(), 0)[0]


@kernel
def place_in(names: tuple[int, ...], name: int) -> int:
    place = 0
    while names[place] != name:
        place += 1
    return place


@kernel
def opens_comment(data: bytes, at: int) -> bool:
    return byte_at(data, at + 1) == BANG and byte_at(data, at + 2) == DASH and byte_at(data, at + 3) == DASH


@kernel
def comment_end(data: bytes, start: int) -> int:
    """Just after the first "-->" from `start` on. An open comment runs to the end."""
    at = find(data, GREATER, start + 2)
    while at < len(data) and not (data[at - 1] == DASH and data[at - 2] == DASH):
        at = find(data, GREATER, at + 1)
    return min(at + 1, len(data))


@kernel
def closing_tag(data: bytes, name: int, start: int) -> tuple[int, int]:
    """The extent of the next tag that closes this name. If there is none, it is empty, and at the end."""
    at = find(data, LESS, start)
    while at < len(data):
        if byte_at(data, at + 1) == SLASH:
            found, end = read_name(data, at + 2)
            if found == name:
                end = after_spaces(data, end, len(data))
                if byte_at(data, end) == GREATER:
                    return at, end + 1
        at = find(data, LESS, at + 1)
    return at, at
