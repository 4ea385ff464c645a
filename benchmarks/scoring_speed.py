"""Both of our scores beside VADER's one, the time to the first score, and the memory for a million rows."""

import argparse
import csv
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexitone
from benchmarks.measure import measure
from lexitone.corpus.extract import Extractor
from lexitone.text.lookup import get_language
from lexitone.text.sentences import sentences

SENTENCES, TURN, ROWS = 100_000, 10_000, 1_000_000


def seconds(score: Callable[[str], object], texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        score(text)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="English corpus files to take sentences from")
    paths = parser.parse_args().corpus
    command = [sys.executable, "-m", "lexitone", "score"]
    print(f"One text from the command line: {measure([*command, 'a dreadful mistake'])}")
    paragraphs = (text for article in Extractor(get_language("en")).read(paths) for text, _ in article.paragraphs)
    texts = list(islice((sentence for text in paragraphs for sentence in sentences(text)), SENTENCES))
    with tempfile.TemporaryDirectory() as scratch:
        for rows in (ROWS // 10, ROWS):
            with Path(scratch, "rows.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("id", "text"), *islice(enumerate(cycle(texts)), rows)])
            print(f"{rows:,} rows of CSV: {measure([*command, '--input', file.name])}")
    scorers = lexitone.load().score, SentimentIntensityAnalyzer().polarity_scores
    # They take turns, so that a busy moment on the machine slows both.
    turns = [[seconds(score, texts[at : at + TURN]) for score in scorers] for at in range(0, len(texts), TURN)]
    ours, theirs = map(sum, zip(*turns, strict=True))
    print(f"{len(texts):,} sentences: Lexitone {ours:.1f} CPU s, VADER {theirs:.1f}; {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
