"""Find the tags that give a page its structure. Most tags are links and spans, which do not."""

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
    place_in,
    read_name,
)
from lexitone.kernels.marking import building_kernel, find, kernel

# Boxes whose paragraphs are not the article's prose.
FURNITURE_TAGS = ("table", "figure", "ul", "ol", "dl", "nav", "aside", "header", "footer")
PARAGRAPH, DIV, BLOCKQUOTE = range(3)
NAMES = tuple(map(name_of, ("p", "div", "blockquote", *FURNITURE_TAGS)))
NOT_MARKUP = (name_of("script"), name_of("style"))
CLOSING, NEVER_CLOSED = -1, 1 << 40
# Where it stands; which of NAMES it is; and the number of the tag that closes it, or one of the two values above.
Tag = tuple[int, int, int]


@building_kernel
def structural_tags(page: bytes, start: int) -> list[Tag]:
    tags: list[Tag] = []
    innermost = [-1] * len(NAMES)  # The open tag of each name,
    enclosing: list[int] = []  # and for each tag, the one of its name that was open before it.
    at = find(page, LESS, start)
    while at < len(page):
        is_closing = byte_at(page, at + 1) == SLASH
        name, end = read_name(page, at + 1 + is_closing)
        if not name and opens_comment(page, at):
            end = comment_end(page, at)
        elif name in NOT_MARKUP and not is_closing and _ends_name(page, end):
            end = closing_tag(page, name, end)[1]
        elif name in NAMES and _ends_name(page, end):
            kind = place_in(NAMES, name)
            opened = innermost[kind]
            if not is_closing:
                innermost[kind] = len(tags)
            elif opened >= 0:
                tags[opened] = (tags[opened][0], kind, len(tags))
                innermost[kind] = enclosing[opened]
            tags.append((at, kind, CLOSING if is_closing else NEVER_CLOSED))
            enclosing.append(opened)
        at = find(page, LESS, end)
    return tags


@kernel
def _ends_name(page: bytes, at: int) -> bool:
    return byte_at(page, at) == GREATER or after_spaces(page, at, len(page)) > at
