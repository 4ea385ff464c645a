"""Best-worst scaling: raters pick the most and the least positive of four items."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexitone.errors import LexitoneError
from lexitone.io.cells import fold, text_of
from lexitone.io.files import PathLike
from lexitone.io.texts import Layout, open_texts
from lexitone.learning.stats import rho
from lexitone.studies.agreement import agreement_rows
from lexitone.studies.answers import UNSTORABLE, AnswerFile, form_questions, item_key, item_text, record
from lexitone.studies.keys import Key, PoolTooSmall, make_key

TUPLE_SIZE = 4
CANDIDATES = 40
SPLITS = 100
MAX_RATERS_A_TUPLE = 50
BEST, WORST = ("best", "bestitem", "mostpositive"), ("worst", "worstitem", "leastpositive")


class Judgement(NamedTuple):
    items: tuple[str, ...]
    best: str
    worst: str


def draw_best_worst(items: Sequence[str], appearances: int, seed: int) -> Key:
    """Tuples in which all items appear equally often, give or take one, and pairs repeat as little as may be."""
    items = sorted({item_key(item): item for item in reversed(items) if item.strip()}.values())
    if len(items) < TUPLE_SIZE:
        raise PoolTooSmall(f"best-worst scaling needs {TUPLE_SIZE} different items, and there are {len(items)}")
    generator, met = random.Random(seed), Counter[tuple[str, ...]]()
    queue: list[str] = []
    tuples = []
    for _ in range(-(-len(items) * appearances // TUPLE_SIZE)):
        chosen: list[str] = []
        while len(chosen) < TUPLE_SIZE:
            queue = queue or generator.sample(items, len(items))  # Each round uses every item once.
            free = [
                at for at in range(len(queue) - 1, max(len(queue) - CANDIDATES, 0) - 1, -1) if queue[at] not in chosen
            ]
            chosen.append(
                queue.pop(min(free, key=lambda at: sum(met[tuple(sorted((queue[at], each)))] for each in chosen)))
            )
        met.update(combinations(sorted(chosen), 2))
        tuples.append({"items": generator.sample(chosen, TUPLE_SIZE)})
    return make_key("best-worst", tuples, seed)


def _judgement(
    file: AnswerFile, row: int, cells: Sequence[Any], items: Sequence[str], columns: Sequence[int]
) -> Judgement | None:
    """The choices may be given as the items themselves, or as their positions."""
    if not any(text_of(cells[column]) for column in columns):
        return None
    positions = {str(position): item for position, item in enumerate(items, 1)}
    names = {item_key(item): item for item in items}
    # An item may be called "2". Our sheets and page ask for positions, while other layouts give the items.
    asks_positions = all(file.header[column : column + 1] in (["best"], ["worst"]) for column in columns) and file.study
    by_name = names | positions if asks_positions else positions | names
    choices = []
    for column in columns:
        name = item_key(cells[column])
        if (choice := by_name.get(name) or by_name.get(name.removesuffix(".0"))) is None:
            problem = f"'{text_of(cells[column])}' is not one of this row's items" if name else "the answer is missing"
            raise file.error(row, column, problem)
        choices.append(choice)
    if choices[0] == choices[1] and items.count(choices[0]) == 1:
        raise file.error(row, columns[1], "the same item is both best and worst")
    return Judgement(tuple(sorted(items)), *choices)


def _read_table(
    file: AnswerFile, columns: Sequence[int], keys: Mapping[str, Key]
) -> Iterator[tuple[Any, int, Judgement]]:
    numbered = {name[4:]: at for at, name in enumerate(file.header) if name.startswith("item")}
    item_columns = [numbered[number] for number in sorted(filter(str.isdecimal, numbered), key=int)]
    # The rows say what was asked, so a key is needed only to catch a changed item.
    key = keys.get(file.study or "")
    asked = {item_key(item): item for question in key["questions"] for item in question["items"]} if key else {}
    question_at = file.column("question")
    for number, cells in file.body():
        items = []
        for column in filter(lambda at: text_of(cells[at]), item_columns):
            if key and item_key(cells[column]) not in asked:
                raise file.error(number, column, f"'{text_of(cells[column])}' was not asked")
            items.append(asked[item_key(cells[column])] if key else item_text(cells[column]))
        if judgement := _judgement(file, number, cells, items, columns):
            question = number if question_at is None else text_of(cells[question_at])
            yield (file.study or file.name, file.rater(cells), question, judgement.items), number, judgement


def _read_form(file: AnswerFile, keys: Mapping[str, Key]) -> Iterator[tuple[Any, int, Judgement]]:
    """A form's export: a row a rater, under headings such as "Question 3: most positive"."""
    headings = file.use_widest_row_as_header()
    pairs: dict[int, dict[bool, int]] = defaultdict(dict)
    for column, question in form_questions(headings).items():
        pairs[question][any(word in fold(headings[column]) for word in ("least", "worst", "negative"))] = column
    if not pairs:
        raise LexitoneError(f"{file.path}: expected the headings item1 to item4, best and worst")
    columns = [column for pair in pairs.values() for column in pair.values()]
    key = file.key(keys, [item_key(cells[at]) for _, cells in file.body() for at in columns if text_of(cells[at])])
    if not key:
        raise LexitoneError(f"{file.path}: no key fits these items; name the study's key with --key")
    for question, pair in pairs.items():
        if len(pair) < 2 or not 0 < question <= len(key["questions"]):
            raise file.error(
                file.header_number, min(pair.values()), f"question {question} is unknown, or lacks its other half"
            )
        for number, cells in file.body():
            if judgement := _judgement(
                file, number, cells, key["questions"][question - 1]["items"], (pair[False], pair[True])
            ):
                yield (file.name, number, question), number, judgement


def _in_one_spelling(judgements: Sequence[Judgement]) -> list[Judgement]:
    """With no key to go by, "Joy" and "joy" are one item under its commoner spelling."""
    counts = Counter(item for judgement in judgements for item in judgement.items)
    commonest = {item_key(item): item for item in sorted(counts, key=lambda item: (counts[item], item))}
    spelling = {item: commonest[item_key(item)] for item in counts}
    return [
        Judgement(tuple(sorted(spelling[item] for item in items)), spelling[best], spelling[worst])
        for items, best, worst in judgements
    ]


def read_items(path: PathLike) -> list[str]:
    """One item a line, or a table's column of them."""
    is_table = bool({".csv", ".tsv", ".xlsx"}.intersection(suffix.lower() for suffix in Path(path).suffixes))
    with open_texts(path, Layout(lines=not is_table)) as texts:
        return [" ".join(UNSTORABLE.sub("", texts.text(record)).split()) for record in texts.records]


def _read(files: Sequence[AnswerFile], keys: Mapping[str, Key]) -> list[Judgement]:
    judgements: dict[Any, Judgement] = {}
    for file in files:
        columns = file.find_header(BEST, WORST, ["item1"])
        found = list(_read_table(file, columns[:2], keys) if columns else _read_form(file, keys))
        if not found:
            raise LexitoneError(f"{file.path}: holds no answers")
        for slot, row, judgement in found:
            record(judgements, slot, judgement, file, row, columns[0] if columns else 0)
    return sorted(_in_one_spelling(list(judgements.values())))


class _Counter:
    """Counting scores for any subset of the judgements."""

    def __init__(self, judgements: Sequence[Judgement]) -> None:
        self.items = sorted({item for judgement in judgements for item in judgement.items})
        index = {item: at for at, item in enumerate(self.items)}
        self.shown = np.array([index[item] for judgement in judgements for item in judgement.items])
        self.sizes = [len(judgement.items) for judgement in judgements]
        self.best, self.worst = np.array([(index[each.best], index[each.worst]) for each in judgements]).T

    def table(self, chosen: np.ndarray) -> pd.DataFrame:
        picked = (self.best[chosen], self.worst[chosen], self.shown[np.repeat(chosen, self.sizes)])
        best, worst, shown = (np.bincount(each, minlength=len(self.items)) for each in picked)
        score = (best - worst) / np.where(shown, shown, np.nan)
        return pd.DataFrame({"item": self.items, "score": score, "best": best, "worst": worst, "appearances": shown})


def _split_half(counter: _Counter, tuple_of: np.ndarray, seed: int) -> dict[str, Any]:
    """Each tuple's judgements are dealt into two halves, whose scores are then correlated."""
    generator, values = np.random.default_rng(seed), []
    for _ in range(SPLITS):
        order = np.lexsort((generator.random(len(tuple_of)), generator.permutation(tuple_of.max() + 1)[tuple_of]))
        half = np.zeros(len(order), bool)
        half[order[::2]] = True
        both = pd.concat([counter.table(half)["score"], counter.table(~half)["score"]], axis=1).dropna().to_numpy()
        values.append(rho(both[:, 0], both[:, 1]) if len(both) > 2 else np.nan)
    row: dict[str, Any] = {"measure": "split-half reliability (Spearman)"}
    if np.isnan(values).all():
        return row | {"note": "not defined: too few judgements"}
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return row | {"value": np.nanmean(values), "low": low, "high": high, "note": f"{len(tuple_of):,} judgements"}


def score_best_worst(files: Sequence[AnswerFile], keys: Mapping[str, Key], seed: int) -> dict[str, pd.DataFrame]:
    """An item's score is its share of best choices minus its share of worst choices."""
    judgements = _read(files, keys)
    counter = _Counter(judgements)
    by_tuple = defaultdict(list)
    for judgement in judgements:
        by_tuple[judgement.items].append(judgement)
    tuple_of = np.repeat(np.arange(len(by_tuple)), [len(group) for group in by_tuple.values()])
    choices = np.full((2 * len(by_tuple), min(max(map(len, by_tuple.values())), MAX_RATERS_A_TUPLE)), np.nan)
    generator = random.Random(seed)
    for row, (items, group) in enumerate(by_tuple.items()):
        for column, each in enumerate(generator.sample(group, min(len(group), MAX_RATERS_A_TUPLE))):
            choices[2 * row : 2 * row + 2, column] = items.index(each.best), items.index(each.worst)
    rows = [_split_half(counter, tuple_of, seed), *agreement_rows(choices, "nominal", seed, named_raters=False)]
    scores = counter.table(np.ones(len(judgements), bool)).sort_values(["score", "item"], ascending=[False, True])
    return {"scores": scores, "agreement": pd.DataFrame(rows, columns=["measure", "value", "low", "high", "note"])}
