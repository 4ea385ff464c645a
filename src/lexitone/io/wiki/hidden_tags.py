"""Take out of wikitext the comments, and the tags whose content is no prose."""

import re

from lexitone.io.wiki.markup import (
    GREATER,
    LESS,
    SLASH,
    after_spaces,
    byte_at,
    closing_tag,
    comment_end,
    name_of,
    opens_comment,
    read_name,
)
from lexitone.kernels.marking import building_kernel, copy, find, kernel, suited

HIDDEN_TAGS = (
    "ref references math chem ce gallery timeline imagemap score graph syntaxhighlight source pre hiero mapframe "
    "includeonly templatedata style script table cite code kbd samp tt"
).split()
NOWIKI = name_of("nowiki")
NAMES = (*map(name_of, HIDDEN_TAGS), NOWIKI)
MARKUP_SIGN = re.compile(rb"[\[\]{}|'<>*=:]")


def without_hidden_tags(text: bytes) -> bytes:
    kept = bytearray(len(text))
    size, literals = suited(_keep_visible, len(text))(text, kept)
    pieces: list[bytes | bytearray] = []
    position = 0
    for start, end in literals:
        pieces += [kept[position:start], MARKUP_SIGN.sub(lambda sign: b"&#%d;" % sign[0][0], bytes(kept[start:end]))]
        position = end
    return b"".join([*pieces, memoryview(kept)[position:size]])


@building_kernel
def _keep_visible(text: bytes, kept: bytearray) -> tuple[int, list[tuple[int, int]]]:
    """Returns the size of what is kept, and the extents in it that stood in <nowiki>."""
    literals = []
    never_closed = [0]  # Looking for these again would take quadratic time.
    size = position = 0
    at = find(text, LESS, 0)
    while at < len(text):
        name, end = _hidden_opening(text, at)
        if end > at:
            size, position = copy(text, position, at, kept, size), end
        if name and text[end - 2] != SLASH and name not in never_closed:
            closing, after = closing_tag(text, name, end)
            if closing == len(text):
                never_closed.append(name)
            else:
                if name == NOWIKI:
                    literals.append((size, size + closing - end))
                    size = copy(text, end, closing, kept, size)
                position = after
        at = find(text, LESS, max(position, at + 1))
    return copy(text, position, len(text), kept, size), literals


@kernel
def _hidden_opening(text: bytes, at: int) -> tuple[int, int]:
    """The name and the end of the hidden tag that opens here. A comment has no name; anything else has no length."""
    if opens_comment(text, at):
        return 0, comment_end(text, at + len("<!--"))
    name, end = read_name(text, at + 1)
    if name not in NAMES:
        return 0, at
    if after_spaces(text, end, len(text)) > end:
        while end < len(text) and text[end] != LESS and text[end] != GREATER:
            end += 1
    elif byte_at(text, end) == SLASH:
        end += 1
    return (name, end + 1) if byte_at(text, end) == GREATER else (0, at)
