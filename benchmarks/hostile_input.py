"""Look for worse-than-linear time: each scanner gets random pieces of broken markup, repeated to two sizes."""

import argparse
import io
import random
import time
from collections.abc import Callable
from contextlib import suppress

import lexitone
from lexitone.corpus.article import Keyed
from lexitone.corpus.html import html_paragraphs
from lexitone.corpus.tokens import tokenise
from lexitone.errors import LexitoneError
from lexitone.io.documents.document import Content
from lexitone.io.documents.printed_lines import joined
from lexitone.io.documents.readers import READERS
from lexitone.io.file_kinds import FileKind
from lexitone.io.wiki.wikitext import wikitext_paragraphs
from lexitone.scoring.reading.voices import quoted_extents
from lexitone.text.lookup import get_language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Paragraph

ENGLISH = get_language("en")
GROWTH, SMALL_CHARACTERS = 8, 15_000
WIKITEXT = (
    "{{ }} {{quote| [[ ]] [[File: [[a: | = {| |} <ref> <ref <!-- <nowiki> ''' <blockquote> < [// // [ & &#1 __A a"
)
HTML = "<p> </p> <p <div> </div> <table> <blockquote> <q> <b> <a> <!-- <script> <ul> <math> <br> <td> < class=' & a"
PROSE = """" “ ” "a a" "A [ ] [1] . ! a A - ' not very but 1 1. a. é"""


def document(kind: FileKind, start: str = "") -> Callable[[str], object]:
    return lambda text: list(READERS[kind](Content(io.BytesIO((start + text).encode()))))


SCANNERS: dict[str, tuple[Callable[[str], object], str]] = {
    "wikitext": (lambda text: wikitext_paragraphs(text, ENGLISH), WIKITEXT),
    "HTML": (lambda text: html_paragraphs(f"<p>{text}".encode()), HTML),
    "quotations": (lambda text: tokenise([Keyed(0, [*map(Paragraph, text.split("\n"))])], ENGLISH, "default"), PROSE),
    "the thesis's quotations": (lambda text: tokenise([Keyed(0, [Paragraph(text)])], ENGLISH, "thesis"), PROSE),
    "sentences": (lambda text: list(sentences(text)), PROSE),
    "voices": (quoted_extents, PROSE),
    "scoring": (lexitone.load(fast=True).score, f"{PROSE} # @ &amp; :) oo http:// a.b"),
    "a text file": (document(FileKind.TEXT), f"{PROSE} == [[ {{{{ ]( #"),
    "a Markdown file": (document(FileKind.MARKDOWN), "* _ [ ] ( ) > - # ` <a <b> | --- a: a"),
    "a wiki page": (document(FileKind.WIKITEXT), f"{WIKITEXT} == * :"),
    "a web page": (
        document(FileKind.PAGE, "<html>"),
        f"{HTML} <p>a <h1>a</h1> <li>a <article>a</article> <time>a</time>",
    ),
    "a mail": (document(FileKind.MAIL, "From: a\n\n"), "> On From: wrote: @ 1 : -- - _ * a Am Le"),
    "a mail's head": (document(FileKind.MAIL, "From: "), '< > ( " , ; a@b =?a? a To:'),
    "subtitles": (
        document(FileKind.SUBTITLES, "1\n00:00:00,000 --> 00:00:01,000\n"),
        "1 : --> < <a [ ( { - a 0:00:01,000",
    ),
    "RTF": (
        document(FileKind.RTF, "{\\rtf1 "),
        r"{ } \v \par \'e4 \u228? {\title {\s1\a \pict \bin {\fonttbl {\f1 \field a",
    ),
    "printed lines": (lambda text: joined(text.split(), bool), "a a- A . - 1"),
}


def seconds(scan: Callable[[str], object], pattern: tuple[str, str], size: int) -> float:
    text = "".join(piece * (size // 2 // len(piece)) for piece in pattern)
    times = []
    for _ in range(2):  # One of them may pay for loading a kernel.
        started = time.process_time()
        with suppress(LexitoneError):  # A quick refusal is a right answer.
            scan(text)
        times.append(time.process_time() - started)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patterns", type=int, default=200)
    parser.add_argument("scanners", nargs="*", default=list(SCANNERS))
    options, chance = parser.parse_args(), random.Random(0)
    for name in options.scanners:
        scan, written = SCANNERS[name]
        pieces = [*written.split(), " ", "\n"]
        runs = pieces + ["".join(chance.choices(pieces, k=2 + at % 2)) for at in range(options.patterns)]
        results = []
        for first in runs:
            pattern = first, chance.choice([first, *pieces])
            small, large = (seconds(scan, pattern, size) for size in (SMALL_CHARACTERS, SMALL_CHARACTERS * GROWTH))
            results.append((large, large / max(small, 1e-6), pattern))
        for large, growth, pattern in sorted(results, reverse=True)[:3]:
            print(f"{name}, {pattern}: {large:.2f} s; {GROWTH} times the text takes {growth:.0f} times as long")


if __name__ == "__main__":
    main()
