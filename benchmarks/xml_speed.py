"""One large bz2 dump to counts, beside WikiExtractor's extraction alone and bare decompression."""

import argparse
import bz2
import re
import sys
import tempfile
from itertools import count
from pathlib import Path

from benchmarks.measure import count_words, measure
from lexitone.io.streams import decompressed

DECOMPRESS = "import sys, {0}\nfile = {0}.open(sys.argv[1]{1})\nwhile file.read(1 << 20): pass"


def write_dump(samples: list[Path], megabytes: float, target: Path) -> int:
    """Repeat the samples' pages under new ids, as one bz2 stream of that size. Returns the size of the XML."""
    texts = [decompressed(sample.open("rb"))[1].read() for sample in samples]
    pages = [page for text in texts for page in re.findall(rb"  <page>.*?</page>\n", text, re.DOTALL)]
    with target.open("wb") as raw, bz2.open(raw, "wb") as dump:
        dump.write(texts[0].partition(b"  <page>")[0])
        for number in count():
            dump.write(re.sub(rb"<id>\d+", b"<id>%d" % number, pages[number % len(pages)], count=1))
            if raw.tell() >= megabytes * 1e6:
                break
        dump.write(b"</mediawiki>\n")
        return dump.tell()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path, help="real English XML dumps")
    parser.add_argument("--megabytes", type=float, default=100, help="the size of the compressed dump")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        dump, tenth = Path(scratch, "dump.xml.bz2"), Path(scratch, "tenth.xml.bz2")
        size = write_dump(options.samples, options.megabytes, dump)
        write_dump(options.samples, options.megabytes / 10, tenth)
        print(f"{dump.stat().st_size / 1e6:.0f} MB of bz2, {size / 1e6:.0f} MB of XML")
        count_words(tenth, 1)  # The first run after installing compiles the kernels.
        one, two, small = count_words(dump, 1), count_words(dump, 2), count_words(tenth, 1)
        print(f"Lexitone, one core: {one}")
        print(f"Lexitone, two cores: {two}; {one.wall / two.wall:.2f} times as fast as one")
        print(f"Lexitone, a tenth of the dump: {small}; all of it takes {one.cpu / small.cpu:.1f} times as long")
        peers = {
            "WikiExtractor": ["-m", "wikiextractor.WikiExtractor", "--no-templates", "--processes=1", "-qo-"],
            "Python's bz2": ["-c", DECOMPRESS.format("bz2", "")],
            "indexed_bzip2": ["-c", DECOMPRESS.format("indexed_bzip2", ", parallelization=1")],
        }
        for name, arguments in peers.items():
            peer = measure([sys.executable, *arguments, dump])
            print(f"{name}: {peer}; Lexitone is {peer.cpu / one.cpu:.2f} times as fast")


if __name__ == "__main__":
    main()
