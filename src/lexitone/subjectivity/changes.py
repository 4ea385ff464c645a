"""Which words' share of quoted use differs between two corpora. docs/methods.md explains the test."""

from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special, stats

from lexitone.errors import LexitoneError
from lexitone.io.files import PathLike
from lexitone.subjectivity.article_counts import CountedRun, Sums

FDR, LEVEL = 0.05, 0.95
MIN_ARTICLES = 3  # On each side.
MIN_RARER_USES = (
    3  # Quoted uses, or unquoted ones. With fewer no test could find anything, and it would dilute the rest.
)
BASE_ROUNDS, MAX_SET_ASIDE = 3, 0.3


class Side(NamedTuple):
    """Each word's uses, as many independent ones as they are worth."""

    quoted: np.ndarray
    total: np.ndarray


@dataclass
class Changes:
    table: pd.DataFrame  # Every word that was tested, the surest change first.
    base_ratio: float  # The second corpus's odds of a word being quoted, over the first's.
    runs: tuple[CountedRun, CountedRun]

    def found(self, fdr: float = FDR) -> pd.DataFrame:
        return self.table[self.table["q"] <= fdr].reset_index(drop=True)


def require_rate(fdr: object) -> None:
    if not (isinstance(fdr, Real) and 0 <= float(fdr) <= 1):
        raise LexitoneError("the false discovery rate is a number from 0 to 1")


def _unchanged_shares(first: Side, second: Side, ratio: float) -> tuple[np.ndarray, np.ndarray]:
    """Each side's likeliest share, if a word's odds differ by the base ratio and no more."""
    quoted = first.quoted + second.quoted
    a, b = ratio * (first.total + second.total - quoted), first.total + ratio * second.total - quoted * (1 + ratio)
    odds = (np.sqrt(b * b + 4 * a * quoted) - b) / (2 * a)
    return odds / (1 + odds), ratio * odds / (1 + ratio * odds)


def _independent(sums: tuple[Sums, Sums], ratio: float) -> tuple[Side, Side]:
    """The counts, divided by how much more they vary between articles than independent uses would."""
    shares = _unchanged_shares(Side(sums[0].q, sums[0].n), Side(sums[1].q, sums[1].n), ratio)
    seen = [each.qq - 2 * p * each.qn + p * p * each.nn for each, p in zip(sums, shares, strict=True)]
    by_chance = [each.n * p * (1 - p) for each, p in zip(sums, shares, strict=True)]
    effect = np.maximum(sum(seen) / sum(by_chance), 1)
    first, second = (Side(each.q / effect, each.n / effect) for each in sums)
    return first, second


def _base_ratio(first: Sums, second: Sums, chosen: np.ndarray) -> float:
    """Mantel and Haenszel's common odds ratio, which another mix of topics does not move."""
    weight = chosen / (first.n + second.n)
    up, down = (weight @ (one.q * (other.n - other.q)) for one, other in ((second, first), (first, second)))
    return float((up + 0.5) / (down + 0.5))


def _p_values(first: Side, second: Side, ratio: float) -> np.ndarray:
    """The likelihood ratio test, with the counts moved half a use towards what no change predicts."""
    shares = _unchanged_shares(first, second, ratio)
    gap = first.quoted - first.total * shares[0]
    gap = np.sign(gap) * np.maximum(np.abs(gap) - 0.5, 0)
    deviance = np.zeros(len(gap))
    for side, share, sign in zip((first, second), shares, (1, -1), strict=True):
        for expected, moved in ((side.total * share, sign * gap), (side.total * (1 - share), -sign * gap)):
            deviance += 2 * special.rel_entr(np.maximum(expected + moved, 0), expected)
    return np.asarray(stats.chi2.sf(deviance, 1))


def _share(side: Side, factor: float) -> np.ndarray:
    """The share with Wilson's interval, with its odds multiplied by the factor."""
    square = stats.norm.ppf((1 + LEVEL) / 2) ** 2
    share = side.quoted / side.total
    reach = np.sqrt(square * (side.quoted * (1 - share) + square / 4))
    ends = (np.clip((side.quoted + square / 2 + sign * reach) / (side.total + square), 0, 1) for sign in (-1, 1))
    shares = np.array([share, *ends])
    return np.asarray(shares * factor / (1 - shares + shares * factor))


def tested_changes(words: np.ndarray, first: Sums, second: Sums) -> tuple[pd.DataFrame, float]:
    """The table of `Changes`, and the base ratio."""
    quoted, total = first.quoted + second.quoted, first.total + second.total
    kept = (np.minimum(first.articles, second.articles) >= MIN_ARTICLES) & (
        np.minimum(quoted, total - quoted) >= MIN_RARER_USES
    )
    if not kept.any():
        raise LexitoneError(
            f"no word is in {MIN_ARTICLES} articles of each corpus, both in quotations and outside them"
        )
    first, second = (Sums(*(each[kept] for each in side)) for side in (first, second))
    usual = np.ones(kept.sum(), bool)
    for _ in range(BASE_ROUNDS):  # The words that changed must not move the base that the rest are judged by.
        ratio = _base_ratio(first, second, usual)
        sides = _independent((first, second), ratio)
        q = stats.false_discovery_control(_p_values(*sides, ratio))
        usual = (q > FDR) | (stats.rankdata(q) > MAX_SET_ASIDE * len(q))
    # Both sides are brought to the base rate half-way between them, and their intervals are joined as Newcombe does.
    (before, before_low, before_high), (after, after_low, after_high) = (
        _share(sides[0], ratio**0.5),
        _share(sides[1], ratio**-0.5),
    )
    change = after - before
    counts = {
        f"{name}_{side}": values.astype(int)
        for side, sums in (("a", first), ("b", second))
        for name, values in (("quoted", sums.quoted), ("total", sums.total), ("articles", sums.articles))
    }
    figures = {
        "change": change,
        "low": change - np.hypot(after - after_low, before_high - before),
        "high": change + np.hypot(after_high - after, before - before_low),
    }
    table = (
        pd.DataFrame({"word": words[kept], **counts, **figures}).round(4).assign(q=[float(f"{each:.3g}") for each in q])
    )
    return table.sort_values(["q", "word"], ignore_index=True), ratio


def compare_runs(first: PathLike, second: PathLike) -> Changes:
    runs = CountedRun(first), CountedRun(second)
    for what, (one, other) in {
        "language": [run.language.code for run in runs],
        "method": [run.method for run in runs],
    }.items():
        if one != other:
            raise LexitoneError(f"the runs differ in `{what}` ({one} and {other}), so their counts cannot be compared")
    common = [run.counts["word"][run.counts["total"] >= MIN_ARTICLES] for run in runs]
    words = sorted(set(common[0]) & set(common[1]))
    if not words:
        raise LexitoneError("the two corpora share no common word")
    return Changes(*tested_changes(np.array(words, object), runs[0].sums(words), runs[1].sums(words)), runs)
