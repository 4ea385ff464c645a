"""SRT and WebVTT, by pysubs2: what is said, as running text."""

import html
import re
from collections.abc import Iterator

from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content, Document
from lexitone.io.documents.printed_lines import space_between
from lexitone.text.spans import Paragraph

MAX_BYTES, MAX_LINE_CHARACTERS = 10_000_000, 5000
# Tags, sounds such as "[music]", and what marks a new speaker.
UNSPOKEN = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|^\([^()]*\)|[♪♫]|^\s*(?:[-–]|>>+)")
CUE = re.compile(r"(?m)^([ \d:.,]+-->[ \d:.,]+).*((?:\n(?![ \d:.,]+-->|\d+\n[ \d:.,]+-->).+)*)")
TIME, SPEAKER = (
    re.compile(r"(?:(\d{1,2}):)?(\d\d?):(\d\d?)[.,](\d{1,3})"),
    re.compile(r"(-->.*\n)[^\W\da-z][^:\n]{0,50}: "),
)
PAUSE_MILLISECONDS = 2000


def _padded(times: str) -> str:
    """Some programs write 0:0:3.5."""
    return TIME.sub(lambda time: "{:0>2}:{:0>2}:{:0>2},{:0<3}".format(*time.groups("")), times)


def read_subtitles(content: Content) -> Iterator[Document]:
    import pysubs2

    text = re.sub(r"\r+\n?", "\n", content.text(MAX_BYTES))
    if any(len(line) > MAX_LINE_CHARACTERS for line in text.split("\n")):
        raise LexitoneError(f"a line of the subtitles has more than {MAX_LINE_CHARACTERS:,} characters")
    # The library takes a note or a cue's name for speech. A cue runs from its times to the next empty line.
    cues = "".join(f"1\n{_padded(times)}{said}\n\n" for times, said in CUE.findall(text))
    if sum(1 for _ in SPEAKER.finditer(cues)) * 2 > cues.count("-->") > 1:  # Zoom puts a name before every cue.
        cues = SPEAKER.sub(r"\1", cues)
    events = pysubs2.SSAFile.from_string(f"{cues}1\n", "srt")
    if not any(event.text for event in events):
        raise LexitoneError("the file holds no subtitles")
    paragraphs: list[list[str]] = []
    last, end = "", -PAUSE_MILLISECONDS
    for event in events:
        lines = [" ".join(UNSPOKEN.sub("", html.unescape(each)).split()) for each in event.text.split(r"\N")]
        # Automatic captions roll: a cue repeats the last line of the one that it follows at once.
        lines = list(filter(None, lines))
        for at, line in enumerate(lines[lines[:1] == [last] and event.start <= end :]):
            if not paragraphs or (not at and event.start - end >= PAUSE_MILLISECONDS and not line[0].islower()):
                paragraphs.append([line])
            else:
                paragraphs[-1] += [space_between(last, line), line]
            last = line
        end = event.end
    yield Document([Paragraph("".join(pieces)) for pieces in paragraphs])
