"""The word questionnaire of Wee (2018), sections 3.5 and 4.4."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexitone.errors import LexitoneError
from lexitone.io.cells import fold, text_of
from lexitone.studies.agreement import agreement_rows
from lexitone.studies.answers import AnswerFile, item_key, record
from lexitone.studies.keys import Key, PoolTooSmall, make_key

OBJECTIVE, MILD, STRONG, UNSURE = ANSWERS = ("Objective", "Mildly subjective", "Strongly subjective", "I don't know")
CATEGORIES = ANSWERS[:3]
SPELLINGS = {fold(answer): answer for answer in ANSWERS} | {"i dont know": UNSURE, "don't know": UNSURE}
CORRECT = {"strong": (MILD, STRONG), "weak": (OBJECTIVE, MILD)}
BUCKETS = ("low", "medium", "high")
MAX_SCORE_GAP, PASS_MARK = 0.05, 0.5
NOT_QUESTIONS = ("definition", "definitions", "question", "study", "notes", "note", "comment", "comments", "")


class Cell(NamedTuple):
    row: int
    column: int
    word_column: int | None  # None in a form's column that holds no answer that we know, such as the time.
    rater: str
    word: str
    answer: str


def draw_questionnaire(
    quote_scores: Mapping[str, float],
    mpqa: Mapping[str, tuple[str, float]],
    sentiwordnet: Mapping[str, float],
    define: Callable[[str], list[str]],
    sizes: Mapping[str, int],
    seed: int,
) -> Key:
    """`sizes` has `controls`, `words` and `high_bucket`."""
    mean_score = np.mean(list(quote_scores.values()))
    mean_theirs = np.mean([sentiwordnet[word] for word in quote_scores if word in sentiwordnet] or [0])

    def is_control(word: str) -> bool:
        ours, theirs, side = quote_scores[word], sentiwordnet[word], 1 if mpqa[word][0] == "strong" else -1
        return (
            abs(ours - theirs) < MAX_SCORE_GAP and side * (ours - mean_score) > 0 and side * (theirs - mean_theirs) > 0
        )

    # A word with no definition is mostly foreign, a contraction or a slip, and no rater could judge it.
    unrated = sorted(
        filter(define, quote_scores.keys() - mpqa.keys() - sentiwordnet.keys()),
        key=lambda word: (-quote_scores[word], word),
    )
    rest = unrated[sizes["high_bucket"] :]
    pools = {
        "control": [
            word for word in sorted(quote_scores.keys() & mpqa.keys() & sentiwordnet.keys()) if is_control(word)
        ],
        "high": unrated[: sizes["high_bucket"]],
        "medium": [word for word in rest if quote_scores[word] >= mean_score],
        "low": [word for word in rest if quote_scores[word] < mean_score],
    }
    upper = min(round(sizes["words"] * 3 / 8), (sizes["words"] - 1) // 2)
    wanted = {"control": sizes["controls"], "high": upper, "medium": upper, "low": sizes["words"] - 2 * upper}
    generator, questions = random.Random(seed), []
    for group, pool in pools.items():
        if len(pool) < wanted[group]:
            setting = (
                "`questionnaire_controls`"
                if group == "control"
                else "`questionnaire_words` or `questionnaire_high_bucket`"
            )
            raise PoolTooSmall(
                f"the questionnaire needs {wanted[group]} {group} words, and this lexicon has {len(pool)}: "
                f"use a larger corpus, or lower {setting}"
            )
        for word in generator.sample(pool, wanted[group]):
            expected = {"mpqa": mpqa[word][0]} if group == "control" else {}
            questions.append(
                {
                    "items": [word],
                    "definitions": define(word),
                    "group": group,
                    "quote_score": quote_scores[word],
                    **expected,
                }
            )
    return make_key("questionnaire", questions, seed)


def _cells(file: AnswerFile) -> Iterator[Cell]:
    if found := file.find_header(["word", "words"]):
        at, single = found[0], file.column("answer", "rating")
        headings = file.rows[file.header_at].cells
        raters = [column for column, name in enumerate(file.header) if column != at and name not in NOT_QUESTIONS]
        for number, cells in file.body():
            for column in raters if single is None else [single]:
                rater = text_of(headings[column]) if single is None else file.rater(cells)
                yield Cell(number, column, at, rater, item_key(cells[at]), text_of(cells[column]))
        return
    # A form's export has a row for each rater.
    headings, rows = file.use_widest_row_as_header(), list(file.body())
    for column, heading in enumerate(headings):
        in_grid = re.search(r"\[([^\[\]]+)\]\s*$", text_of(heading))
        word = item_key(in_grid[1] if in_grid else re.split(r"\s+[-–(]|[:\n]", text_of(heading))[0])
        is_question = any(fold(cells[column]) in SPELLINGS for _, cells in rows)
        for number, cells in rows:
            rater = f"{file.name} row {number}"
            yield Cell(number, column, column if is_question else None, rater, word, text_of(cells[column]))


def _read(files: Sequence[AnswerFile], keys: Mapping[str, Key]) -> dict[str | None, dict[tuple[str, str], str]]:
    """Answers by (rater, word), for each study."""
    studies: dict[str | None, dict[tuple[str, str], str]] = defaultdict(dict)
    for file in files:
        cells = list(_cells(file))
        key = file.key(keys, [cell.word for cell in cells if cell.word_column is not None])
        asked = {item_key(question["items"][0]) for question in key["questions"]} if key else set()
        cells = [cell for cell in cells if cell.answer and (cell.word_column is not None or cell.word in asked)]
        if not cells:
            raise LexitoneError(f"{file.path}: holds no answers; expected {', '.join(ANSWERS)}")
        for row, column, word_column, rater, word, answer in cells:
            if not word or (key and word not in asked):
                word_row = file.header_number if word_column == column else row
                raise file.error(word_row, word_column or 0, f"'{word}' was not asked")
            if fold(answer) not in SPELLINGS:
                raise file.error(row, column, f"'{answer}' is not one of: {', '.join(ANSWERS)}")
            record(studies[key["id"] if key else None], (rater, word), SPELLINGS[fold(answer)], file, row, column)
    return studies


def majority(votes: Mapping[str, int]) -> str:
    """The category with most votes. "I don't know" never wins, and a tie at the top is ambiguous."""
    most = max(votes.get(category, 0) for category in CATEGORIES)
    winners = [category for category in CATEGORIES if votes.get(category, 0) == most]
    return winners[0] if len(winners) == 1 else "ambiguous"


def _score(answers: Mapping[tuple[str, str], str], key: Key | None, seed: int) -> dict[str, pd.DataFrame]:
    questions: dict[str, dict[str, Any]] = {
        item_key(each["items"][0]): each for each in (key or {}).get("questions", [])
    }
    questions = questions or {word: {"group": "unknown"} for _, word in answers}
    controls = {word: CORRECT[question["mpqa"]] for word, question in questions.items() if "mpqa" in question}
    names = sorted({rater for rater, _ in answers})
    correct = [sum(answers.get((rater, word)) in right for word, right in controls.items()) for rater in names]
    raters = pd.DataFrame({"rater": names, "controls": len(controls), "correct": correct})
    raters["kept"] = raters["correct"] >= PASS_MARK * len(controls)
    kept = list(raters["rater"][raters["kept"]])
    if not kept:
        raise LexitoneError(
            f"no rater has half of the {len(controls)} control words right; the best has {max(correct)}"
        )
    rows = []
    for word, question in sorted(questions.items()):
        tally = Counter(answers[rater, word] for rater in kept if (rater, word) in answers)
        rows.append(
            {
                "word": word,
                "bucket": question["group"],
                **{each: tally[each] for each in ANSWERS},
                "outcome": majority(tally),
            }
        )
    votes = pd.DataFrame(rows)
    levels = {category: float(level) for level, category in enumerate(CATEGORIES)}
    ratings = np.array(
        [[levels.get(answers.get((rater, word), ""), np.nan) for rater in kept] for word in sorted(questions)]
    )
    tables = {"votes": votes, "raters": raters, "agreement": pd.DataFrame(agreement_rows(ratings, "ordinal", seed))}
    if key:
        drawn = (
            pd.DataFrame(key["questions"]).groupby("group")["quote_score"].agg(words="size", mean_quote_score="mean")
        )
        counts = pd.crosstab(votes["bucket"], votes["outcome"]).reindex(
            index=BUCKETS, columns=CATEGORIES[::-1], fill_value=0
        )
        total = counts.sum(axis=1)
        by_bucket = {
            "buckets": drawn.reindex(BUCKETS),
            "counts": counts.assign(sum=total),
            "shares": counts.div(total, axis=0),
        }
        tables |= {name: table.rename_axis("bucket").reset_index() for name, table in by_bucket.items()}
    return tables


def score_questionnaire(files: Sequence[AnswerFile], keys: Mapping[str, Key], seed: int) -> dict[str, pd.DataFrame]:
    """The thesis's Tables 4 to 7 (`buckets`, `votes`, `counts`, `shares`), the raters' checks and their agreement."""
    tables = defaultdict(list)
    for study, answers in _read(files, keys).items():
        for name, table in _score(answers, keys.get(study or ""), seed).items():
            table.insert(0, "study", study or "no key: raters not checked")
            tables[name].append(table)
    return {name: pd.concat(parts) for name, parts in tables.items()}
