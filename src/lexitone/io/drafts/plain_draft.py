"""Plain text."""

import re
from collections.abc import Iterator

from lexitone.io.documents import unwrapped
from lexitone.io.drafts.prose import REFERENCES, Break, Part, Stretch

LINE, QUOTED_LINE = re.compile(r"[^\r\n]+"), re.compile(r"^ *>.*", re.MULTILINE)


def plain_parts(source: str) -> Iterator[Part]:
    for line in LINE.finditer(unwrapped(QUOTED_LINE.sub(lambda found: "\n" * len(found[0]), source))):
        if REFERENCES.fullmatch(line[0]):
            yield Break(1, line[0])
        else:
            yield from (Stretch(*line.span(), line[0]), Break())
