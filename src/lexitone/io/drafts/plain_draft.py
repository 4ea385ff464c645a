"""Plain text."""

import re
from collections.abc import Iterator

from lexitone.io.drafts.prose import BARE_REFERENCES, Break, Part, Stretch
from lexitone.io.lines import unwrapped

LINE, QUOTED_LINE = re.compile(r"[^\r\n]+"), re.compile(r"^ *>.*", re.MULTILINE)
QUOTATION_MARK, NEXT_LINE = re.compile('["“”„«»]'), re.compile(r'\r?\n *[^\s"“„«]')


def plain_parts(source: str) -> Iterator[Part]:
    text, open_marks = unwrapped(QUOTED_LINE.sub(lambda found: "\n" * len(found[0]), source)), 0
    for line in LINE.finditer(text):
        if BARE_REFERENCES.fullmatch(line[0]):
            yield Break(1, line[0])
            continue
        yield Stretch(*line.span(), line[0])
        open_marks += len(QUOTATION_MARK.findall(line[0]))
        if open_marks % 2 and NEXT_LINE.match(text, line.end()):  # A wrapped quotation goes on.
            yield Stretch(line.end(), line.end() + 1, " ")
        else:
            open_marks = 0
            yield Break()
