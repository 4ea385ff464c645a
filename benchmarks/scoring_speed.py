"""The word model beside VADER, the context model beside DistilBERT, and the time and memory of the command."""

import argparse
import csv
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexitone
from benchmarks.measure import measure
from lexitone.corpus.extract import Extractor
from lexitone.text.lookup import get_language
from lexitone.text.sentences import sentences

SENTENCES, CONTEXT_SENTENCES, TURNS = 100_000, 256, 4
Batch = Callable[[list[str]], object]


def race(name: str, ours: Batch, theirs: Batch, texts: list[str]) -> None:
    """They take turns, so that a busy moment on the machine slows both."""
    seconds = [0.0, 0.0]
    for turn in range(TURNS):
        for side, score in enumerate((ours, theirs)):
            started = time.process_time()
            score(texts[turn::TURNS])
            seconds[side] += time.process_time() - started
    we, they = seconds
    print(f"{name}, {len(texts):,} sentences: {we:.2f} and {they:.1f} CPU s; {they / we:.1f} times as fast")


def command_line(texts: Sequence[str], options: list[str], sizes: Sequence[int]) -> None:
    command = [sys.executable, "-m", "lexitone", "score", *options]
    print(f"score {options}, one text: {measure([*command, 'a dreadful mistake'])}")
    for rows in sizes:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="", suffix=".csv") as file:
            numbered = ((at, f"{text} {at}") for at, text in enumerate(cycle(texts)))  # No text is repeated.
            csv.writer(file).writerows([("id", "text"), *islice(numbered, rows)])
            file.flush()
            print(f"score {options}, {rows:,} rows: {measure([*command, '--input', file.name])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="English corpus files to take sentences from")
    parser.add_argument("--distilbert", help="the folder of that model; it needs the `train` extra")
    parser.add_argument("--only-peers", action="store_true", help="leave out the command's time and memory")
    options = parser.parse_args()
    paragraphs = (text for each in Extractor(get_language("en")).read(options.corpus) for text, _ in each.paragraphs)
    texts = list(
        islice(
            dict.fromkeys(each for text in islice(paragraphs, 2 * SENTENCES) for each in sentences(text)), 2 * SENTENCES
        )
    )
    if not options.only_peers:
        command_line(texts, ["--fast"], (20_000, 200_000))
        command_line(texts, [], (1000, 10_000))
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["OMP_NUM_THREADS"] = "1"  # Spare threads would spin on the one core, and count against PyTorch.
    analyser = SentimentIntensityAnalyzer()

    def vader(batch: list[str]) -> object:
        return list(map(analyser.polarity_scores, batch))

    word_model = lexitone.load(fast=True)
    race("Word model, just loaded, and VADER", word_model.score_many, vader, texts[:SENTENCES])
    race("The same word model on further sentences", word_model.score_many, vader, texts[SENTENCES:])
    race("A new word model, with the kernels loaded", lexitone.load(fast=True).score_many, vader, texts[:SENTENCES])
    if options.distilbert:
        import torch
        from transformers import pipeline

        torch.set_num_threads(1)
        peer = pipeline("text-classification", options.distilbert, batch_size=32, truncation=True)
        race(
            "Context model and DistilBERT", lexitone.load().score_many, peer, texts[:: len(texts) // CONTEXT_SENTENCES]
        )


if __name__ == "__main__":
    main()
