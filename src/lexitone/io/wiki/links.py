"""Wikitext's links: most show their label, and some show nothing in the prose."""

import re
from collections.abc import Collection

from lexitone.io.wiki.markup import BAR, NEWLINE, byte_at, find_two
from lexitone.kernels.marking import building_kernel, copy, find, kernel, suited

OPEN, CLOSE, COLON = b"[]:"
MAX_PREFIX, MAX_TARGET = 30, 300
MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|mid|wav|mp3)\s*$", re.IGNORECASE)
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
MAX_IMAGES_IN_CAPTION = 8  # Bounds the search for the end of a link that is never closed.


def without_hidden_links(text: bytes, namespaces: Collection[str]) -> bytes:
    """Drop images with their captions, categories, and links to other languages."""
    prefixed = suited(_prefixed_links, len(text))(text)
    starts = [start for start, colon, end in prefixed if _is_hidden(text, start, colon, end, namespaces)]
    limits = starts[MAX_IMAGES_IN_CAPTION + 1 :] + [len(text)] * (MAX_IMAGES_IN_CAPTION + 1)
    kept, position, link_end = [], 0, suited(_link_end, 0)
    for start, limit in zip(starts, limits, strict=False):
        if start >= position:
            kept.append(text[position:start])
            position = link_end(text, start, limit)
    return b"".join([*kept, text[position:]])


def _is_hidden(text: bytes, start: int, colon: int, end: int, namespaces: Collection[str]) -> bool:
    written = text[start + 2 : colon].decode().lstrip(" ")
    if not 0 < len(written) <= MAX_PREFIX:
        return False
    prefix = written.strip()
    if prefix.lower() in namespaces:
        return True
    target = text[colon + 1 : end].decode()
    unlabelled = len(target) <= MAX_TARGET and text.startswith(b"]]", end)
    return bool(MEDIA_FILE.search(target[:MAX_TARGET]) or (unlabelled and LANGUAGE_PREFIX.fullmatch(prefix)))


@building_kernel
def _prefixed_links(text: bytes) -> list[tuple[int, int, int]]:
    """For each link with a colon in its target: its start, the first colon, and the target's end."""
    found = []
    start = find_two(text, OPEN, 0)
    while start < len(text):
        end, colon = start + 2, 0
        while end < len(text) and text[end] not in (OPEN, CLOSE, BAR, NEWLINE):
            if text[end] == COLON and not colon:
                colon = end
            end += 1
        if colon:
            found.append((start, colon, end))
        start = find_two(text, OPEN, max(end - 1, start + 1))
    return found


@kernel
def _link_end(text: bytes, start: int, limit: int) -> int:
    """Links nest in captions. One that is not closed ends with its line."""
    at, depth, line_end = start, 0, limit
    while at < limit:
        if text[at] in (OPEN, CLOSE) and at + 1 < limit and text[at + 1] == text[at]:
            depth += 1 if text[at] == OPEN else -1
            at += 1
            if not depth:
                return at + 1
        elif text[at] == NEWLINE:
            line_end = min(line_end, at)
        at += 1
    return line_end


@kernel
def keep_labels(text: bytes, kept: bytearray) -> int:
    """Keep the text, with each link's label in its place. A link holds no bracket, and ends within its line."""
    size = position = 0
    start = find(text, OPEN, 0)
    while start < len(text):
        end = label = start + 2
        if byte_at(text, start + 1) == OPEN:
            while end < len(text) and text[end] not in (OPEN, CLOSE, NEWLINE):
                if text[end] == BAR and label == start + 2:
                    label = end + 1
                end += 1
            if byte_at(text, end) == CLOSE and byte_at(text, end + 1) == CLOSE:
                size = copy(text, position, start, kept, size)
                size, position = copy(text, label, end, kept, size), end + 2
        start = find(text, OPEN, max(position, start + 1))
    return copy(text, position, len(text), kept, size)
