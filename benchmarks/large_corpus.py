"""The corpus rules on many gigabytes of XML, with a vocabulary that grows as a real one does.

The samples' pages are repeated under new titles. In each round some rare words get a new spelling, so that the number
of distinct words follows Heaps' law. The dump is plain XML, so decompression is not measured here.
"""

import argparse
import random
import re
import string
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

import pandas as pd

from benchmarks.measure import SNAKEFILE, measure
from lexitone.io.streams import decompressed

HEAPS_EXPONENT = 0.6
PROSE_WORD = re.compile(rb"(?<=[a-z] )[a-z]{5,}(?= [a-z])")


def write_dump(samples: list[Path], gigabytes: float, target: Path) -> None:
    texts = [decompressed(sample.open("rb"))[1].read() for sample in samples]
    pages = b"".join(page for text in texts for page in re.findall(rb"  <page>.*?</page>\n", text, re.DOTALL))
    pages = re.sub(rb"<id>\d+</id>", b"", pages).replace(b"</title>", b"\0</title>")
    distinct = len(set(re.findall(rb"[A-Za-z]+", pages)))
    uses = Counter(PROSE_WORD.findall(pages))
    pieces = PROSE_WORD.sub(lambda word: word[0] + b"\1" * (uses[word[0]] <= 5), pages).split(b"\1")
    chance = random.Random(0)
    with target.open("wb") as dump:
        dump.write(texts[0].partition(b"  <page>")[0])
        for round_ in count(1):
            tag = "".join(chance.choices(string.ascii_lowercase, k=4)).encode()
            new = round(distinct * (round_**HEAPS_EXPONENT - (round_ - 1) ** HEAPS_EXPONENT))
            respelt = list(pieces)
            for at in chance.sample(range(len(pieces) - 1), min(new, len(pieces) - 1)):
                respelt[at] += tag
            dump.write(b"".join(respelt).replace(b"\0", b" " + tag))
            if dump.tell() >= gigabytes * 1e9:
                break
        dump.write(b"</mediawiki>\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path, help="real English XML dumps")
    parser.add_argument("--gigabytes", type=float, default=10)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_dump(options.samples, options.gigabytes, dump := Path(scratch, "dump.xml"))
        command = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE, "--cores", options.cores, "counts"]
        print(measure([*command, "--config", f"corpus={dump}"], Path(scratch)))
        out = Path(scratch, "results")
        counts = pd.read_csv(out / "counts.tsv", sep="\t", usecols=["total"])["total"]
        print(f"{counts.sum():,} words, of which {len(counts):,} are distinct")
        for rule in ("sample_articles", "count_tokens", "merge_counts"):
            files = [*out.glob(f"benchmarks/{rule}.tsv"), *out.glob(f"benchmarks/{rule}/*.tsv")]
            jobs = pd.concat(pd.read_csv(file, sep="\t") for file in files)
            print(f"{rule}: {len(jobs)} jobs, {jobs['s'].sum():.0f} s, at most {jobs['max_rss'].max():.0f} MB")
        for folder in ("articles", "tokens", "counts"):
            print(f"work/{folder}: {sum(file.stat().st_size for file in out.glob(f'work/{folder}/*')) / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
