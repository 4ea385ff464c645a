"""What people like and dislike: each aspect's mentions summed up, in all and by group."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexitone.analysis.groups import JOINT, Column, crossed, read_factors
from lexitone.analysis.intervals import mean_of
from lexitone.analysis.mention_rows import Search
from lexitone.analysis.mentions import Mention
from lexitone.errors import LexitoneError
from lexitone.io.table_rows import unique_name
from lexitone.io.texts import Texts

COLUMNS = ["aspect", "count", "polarity", "low", "high", "positive", "negative", "examples"]
MIN_OPINION_SHARE = 0.4  # Of its mentions. Below this, a thing is named and hardly judged.
EXAMPLE_LENGTH, EXAMPLE_MARGIN = 200, 150  # In characters.


class Seen(NamedTuple):
    row: int
    text: str
    mention: Mention

    def example(self) -> tuple[str, str, str]:
        """The mention, with its sentence before and after it."""
        (start, end), (first, last) = self.mention.place, self.mention.sentence
        before = "…" * (start - first > EXAMPLE_MARGIN) + self.text[max(first, start - EXAMPLE_MARGIN) : start]
        after = self.text[end : min(last, end + EXAMPLE_MARGIN)] + "…" * (last - end > EXAMPLE_MARGIN)
        return before, self.text[start:end], after


@dataclass
class Summary:
    aspect: str
    seen: list[Seen]
    levels: tuple[str, ...] = ()  # Of its group.

    def __post_init__(self) -> None:
        """The interval is over texts: one writer's mentions of a thing are not independent."""
        self.tones = Counter(each.mention.tone for each in self.seen)
        self.polarity = self.low = self.high = nan
        if scored := [(each.mention.polarity, each.row) for each in self.seen if each.mention.polarity is not None]:
            polarities, rows = map(np.array, zip(*scored, strict=True))
            mean = mean_of(polarities, rows, (-1, 1))
            self.polarity, (self.low, self.high) = mean.value, mean.interval()

    def clearest(self, tone: str, count: int = 1) -> list[tuple[str, str, str]]:
        """Short sentences come first, since they are quick to read."""

        def rank(each: Seen) -> tuple[bool, float]:
            start, end = each.mention.sentence
            return end - start > EXAMPLE_LENGTH, -abs(each.mention.polarity or 0)

        ranked = sorted((each for each in self.seen if each.mention.tone == tone), key=rank)
        examples = map(Seen.example, ranked[: 10 * count])
        return list({"".join(each): each for each in examples}.values())[:count]

    def cells(self) -> list[Any]:
        sides = [self.clearest(tone, 2) for tone in ("positive", "negative")]
        examples = [each[0] for each in sides] if all(sides) else sides[0] or sides[1] or self.clearest("neutral")
        shown = " | ".join(dict.fromkeys(" ".join("".join(each).split()) for each in examples))
        figures = self.polarity, self.low, self.high, self.tones["positive"], self.tones["negative"]
        return [self.aspect, len(self.seen), *figures, shown]


class Aspects(NamedTuple):
    overall: list[Summary]  # The most often named first.
    by_group: dict[str, list[Summary]]  # For each aspect, if there are groups.
    by: list[str]
    texts: int
    are_listed: bool

    def table(self) -> pd.DataFrame:
        if not self.by:
            return pd.DataFrame([each.cells() for each in self.overall], columns=COLUMNS).round(4)
        apart = [unique_name(name, [*COLUMNS, "group"]) for name in self.by if len(self.by) > 1]
        rows = [
            [each.aspect, JOINT.join(filter(None, each.levels)), *each.cells()[1:], *each.levels[: len(apart)]]
            for whole in self.overall
            for each in self.by_group[whole.aspect] or [Summary(whole.aspect, [], ("",) * len(self.by))]
        ]
        return pd.DataFrame(rows, columns=["aspect", "group", *COLUMNS[1:], *apart]).round(4)


def _groups(
    texts: Texts, by: Sequence[str], period: str | None, day_first: bool | None
) -> tuple[list[tuple[str, ...]], list[int]]:
    """The groups' levels in order, and each row's group. They come first, so that a bad column costs no scoring."""
    records, columns = list(texts.records), [Column(name) for name in by]
    texts.records = iter(records)
    if not records:
        raise LexitoneError("the table has no rows")
    for column in columns:
        for record in records:
            column.add(texts.value(record, column.name))
    groups, group_of = crossed(read_factors(columns, period, day_first), len(records)), np.zeros(len(records), int)
    for at, group in enumerate(groups):
        group_of[group.rows] = at
    return [group.levels for group in groups], group_of.tolist()


def find_aspects(
    texts: Texts,
    search: Search,
    min_count: int = 2,
    by: Sequence[str] = (),
    period: str | None = None,
    day_first: bool | None = None,
) -> Aspects:
    """A listed target has its row, however seldom it is named."""
    by = list(dict.fromkeys(map(texts.find, by)))
    levels, group_of = _groups(texts, by, period, day_first) if by or period else ([], [])
    seen: dict[str, list[Seen]] = defaultdict(list, {target: [] for target in search.targets})
    count = 0
    for count, (item, mentions) in enumerate(search.run(texts), 1):
        for mention in mentions:
            seen[mention.key].append(Seen(count - 1, item.text, mention))
    overall = [Summary(name, each) for name, each in seen.items() if search.targets or _is_judged(each, min_count)]
    overall.sort(key=lambda each: (-len(each.seen), each.aspect))
    by_group = {}
    for whole in overall if by else ():
        parts = defaultdict(list)
        for each in whole.seen:
            parts[group_of[each.row]].append(each)
        by_group[whole.aspect] = [Summary(whole.aspect, parts[at], levels[at]) for at in sorted(parts)]
    return Aspects(overall, by_group, by, count, bool(search.targets))


def _is_judged(seen: Sequence[Seen], min_count: int) -> bool:
    judged = sum(each.mention.tone in ("negative", "positive") for each in seen)
    return len(seen) >= min_count and judged >= MIN_OPINION_SHARE * len(seen)


def require_one_job(aspect: object, mentions: bool, targets: object, by: object, report: object) -> None:
    if aspect and (mentions or targets is not None or by or report):
        raise LexitoneError("--aspect scores each row as it is, so it takes no --targets, --mentions, --by or --report")
    if mentions and (by or report):
        raise LexitoneError("--mentions keeps all your columns, and sums nothing up; leave out --by and --report")
