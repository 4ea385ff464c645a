"""HTML pages to counts, beside Beautiful Soup's parsing alone."""

import argparse
import math
import shutil
import tempfile
import time
from pathlib import Path

from bs4 import BeautifulSoup

from benchmarks.measure import count_words


def soup_seconds(pages: list[Path]) -> float:
    seconds = 0.0
    for page in pages:
        markup = page.read_text("utf-8")
        started = time.process_time()
        BeautifulSoup(markup, "html.parser")
        seconds += time.process_time() - started
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, help="archives of HTML pages")
    parser.add_argument("--gigabytes", type=float, default=2, help="the pages are copied until they reach this size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        first = Path(scratch, "copy-0")
        for archive in options.archives:
            shutil.unpack_archive(archive, first)
        pages = sorted(first.rglob("*.html"))
        size = sum(page.stat().st_size for page in pages)
        copies = math.ceil(options.gigabytes * 1e9 / size)
        for copy in range(1, copies):
            shutil.copytree(first, Path(scratch, f"copy-{copy}"))
        count_words(first, 1)  # The first run after installing compiles the kernels.
        soup = soup_seconds(pages)  # Every copy costs it the same, so one is enough.
        print(f"Beautiful Soup, {size / 1e6:.0f} MB: {soup:.1f} CPU s")
        for folder, times in ((first, 1), (Path(scratch), copies)):
            one, two = count_words(folder, 1), count_words(folder, 2)
            print(f"{times * size / 1e6:.0f} MB, one core: {one}; {times * soup / one.cpu:.1f} times Beautiful Soup")
            print(f"{times * size / 1e6:.0f} MB, two cores: {two}; {one.wall / two.wall:.2f} times one core")


if __name__ == "__main__":
    main()
