"""Look for worse-than-linear time: each scanner gets random pieces of broken markup, repeated to two sizes."""

import argparse
import random
import time
from collections.abc import Callable
from contextlib import suppress

import lexitone
from lexitone.corpus.article import Keyed
from lexitone.corpus.html import html_paragraphs
from lexitone.corpus.tokens import tokenise
from lexitone.corpus.wikitext import wikitext_paragraphs
from lexitone.errors import LexitoneError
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
SCANNERS: dict[str, tuple[Callable[[str], object], str]] = {
    "wikitext": (lambda text: wikitext_paragraphs(text, ENGLISH), WIKITEXT),
    "HTML": (lambda text: html_paragraphs(f"<p>{text}".encode()), HTML),
    "quotations": (lambda text: tokenise([Keyed(0, [*map(Paragraph, text.split("\n"))])], ENGLISH, "default"), PROSE),
    "the thesis's quotations": (lambda text: tokenise([Keyed(0, [Paragraph(text)])], ENGLISH, "thesis"), PROSE),
    "sentences": (lambda text: list(sentences(text)), PROSE),
    "voices": (quoted_extents, PROSE),
    "scoring": (lexitone.load(fast=True).score, f"{PROSE} # @ &amp; :) oo http:// a.b"),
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
    count, chance = parser.parse_args().patterns, random.Random(0)
    for name, (scan, written) in SCANNERS.items():
        pieces = [*written.split(), " ", "\n"]
        runs = pieces + ["".join(chance.choices(pieces, k=2 + at % 2)) for at in range(count)]
        results = []
        for first in runs:
            pattern = first, chance.choice([first, *pieces])
            small, large = (seconds(scan, pattern, size) for size in (SMALL_CHARACTERS, SMALL_CHARACTERS * GROWTH))
            results.append((large, large / max(small, 1e-6), pattern))
        for large, growth, pattern in sorted(results, reverse=True)[:3]:
            print(f"{name}, {pattern}: {large:.2f} s; {GROWTH} times the text takes {growth:.0f} times as long")


if __name__ == "__main__":
    main()
