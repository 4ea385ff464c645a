"""What `diff` finds between random parts of one corpus: with no change, and with planted ones.

python -m benchmarks.corpus_changes OUTDIR     OUTDIR is that of a run of `counts`
"""

import sys

import numpy as np

from lexitone.subjectivity.article_counts import CountedRun, Sums, summed
from lexitone.subjectivity.changes import FDR, tested_changes

DRAWS, MIN_TOTAL = 10, 10
PLANTED, PLANTED_ARTICLES, PLANTED_SHARE = 100, range(200, 1000), 0.2


def main(folder: str) -> None:
    run = CountedRun(folder)
    words = np.array(sorted(run.counts["word"][run.counts["total"] >= MIN_TOTAL]), object)
    keys, word, quoted, total = map(np.concatenate, zip(*run.cells(list(words)), strict=True))
    article = np.unique(keys, return_inverse=True)[1]
    common = np.flatnonzero(np.isin(np.bincount(word), PLANTED_ARTICLES))
    for share in (0.5, 0.1):
        results = []
        for chance in map(np.random.default_rng, range(DRAWS)):
            is_second = (chance.random(article.max() + 1) < share)[article]
            planted = chance.choice(common, PLANTED, replace=False)
            moved = np.where(
                is_second & np.isin(word, planted) & (chance.random(len(word)) < PLANTED_SHARE), total, quoted
            )
            plain, changed = (
                tested_changes(
                    words,
                    *(
                        Sums(*summed(word[side], each[side], total[side], len(words)))
                        for side in (~is_second, is_second)
                    ),
                )[0]
                for each in (quoted, moved)
            )
            is_right = changed["word"][changed["q"] <= FDR].isin(words[planted])
            held = ((plain["low"] <= 0) & (plain["high"] >= 0)).mean()
            results.append((len(plain), (plain["q"] <= FDR).sum(), held, is_right.sum(), (~is_right).sum()))
        tested, false, held, found, others = np.mean(results, axis=0)
        print(
            f"{share:.0%} of the articles against the rest, mean of {DRAWS} draws: {false:.1f} findings in "
            f"{tested:,.0f} words, and {held:.1%} of the intervals hold; of {PLANTED} planted changes {found:.0f} "
            f"are found, with {others:.1f} others"
        )


if __name__ == "__main__":
    main(sys.argv[1])
