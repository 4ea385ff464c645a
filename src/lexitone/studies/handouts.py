"""What raters get: an xlsx sheet each, or one HTML page. Neither holds anything from the key but the questions."""

import io
import random
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from lexitone.io.files import replacing, write_json, write_text
from lexitone.io.templating import render
from lexitone.studies.keys import LABELS, Key, PoolTooSmall
from lexitone.studies.questionnaire import ANSWERS
from lexitone.studies.ranking_check import ALL_IN_ORDER

FIXED_TIME = datetime(2000, 1, 1)  # So that the same study gives the same bytes.
TITLES = {
    "questionnaire": "How subjective is each word?",
    "ranking-check": "Which phrases are out of order?",
    "best-worst": "Which is the most positive, and which the least?",
    "subjectivity": "Fact or opinion?",
    "polarity": "Negative, neutral or positive?",
}
LABEL_CHOICES: dict[str, dict[str, float | None]] = {
    "subjectivity": {"Fact": 0, "Opinion": 1, "Can't tell": None},
    "polarity": {"Negative": -1, "Neutral": 0, "Positive": 1, "Can't tell": None},
}
INSTRUCTIONS = {
    "questionnaire": [
        "Imagine each word in a sentence. Does it state a fact, or show what the writer thinks or feels?",
        "Objective: it describes, and others could check it. Examples: wooden, kilometre.",
        "Mildly subjective: it carries an opinion in some uses. Examples: old-fashioned, crowded.",
        "Strongly subjective: it nearly always carries an opinion. Examples: ghastly, marvellous.",
        "If you do not know a word, say so. Please do not guess.",
    ],
    "ranking-check": [
        "Each list should run from the most positive phrase at the top to the least positive at the bottom.",
        "Mark each phrase that clearly belongs higher or lower in its list. Mark as few as would put the list right.",
        "Example: in “a warm welcome, a cruel trick, a pleasant walk, a wooden chair”, mark “a cruel trick”.",
        f"If nothing is clearly out of place, mark {ALL_IN_ORDER}.",
    ],
    "best-worst": [
        "Of each four items, choose the one that is the most positive, and the one that is the least positive.",
        "Example: of “a wooden chair, a warm welcome, a cruel trick, a late train”, the most positive is "
        "“a warm welcome” and the least positive is “a cruel trick”.",
        "If it is close, go with your first impression.",
    ],
    "subjectivity": [
        "Does the text give its writer's own opinion, judgement or feeling? Whether you agree does not matter.",
        "Fact: a plain account that others could check, or someone else's view with their name to it.",
        "Opinion: the writer praises, blames, advises, speculates, or shows through in loaded words.",
        "Choose “Can't tell” only if you cannot read the text. If it is close, go with your first impression.",
    ],
    "polarity": [
        "How good or bad does the text make things sound? Go by what is meant, so irony counts as meant.",
        "Neutral: plain information, a real question, or good and bad in balance.",
        "Choose “Can't tell” only if you cannot read the text. If it is close, go with your first impression.",
    ],
}
# How to answer in a sheet; each column's heading and width; how many of the last are answers; and their choices.
LAYOUTS = {
    "questionnaire": ("Choose an answer in each row.", {"word": 22, "definition": 80, "answer": 22}, 1, ANSWERS),
    "ranking-check": (
        "To mark a row, put x in its last column.",
        {"question": 10, "phrase": 80, "outlier": 12},
        1,
        ["x"],
    ),
    "best-worst": (
        "Under best and worst, put the item's number, from 1 to 4.",
        {"question": 10, **{f"item{position}": 28 for position in "1234"}, "best": 8, "worst": 8},
        2,
        "1234",
    ),
}


def _rows(kind: str, question: dict[str, Any]) -> Iterator[list[Any]]:
    if kind == "questionnaire":
        yield [question["items"][0], "; ".join(question["definitions"])]
    elif kind == "ranking-check":
        yield from ([question["number"], phrase] for phrase in (*question["items"], ALL_IN_ORDER))
        yield []
    else:
        yield [question["number"], *question["items"]]


def sheet(key: Key, rater: int) -> bytes:
    how, widths, answer_columns, choices = LAYOUTS[key["kind"]]
    book = Workbook()
    page = book.active
    for row, line in enumerate([TITLES[key["kind"]], *INSTRUCTIONS[key["kind"]], how, f"Study: {key['id']}"], 1):
        page.cell(row, 1, line).alignment = Alignment(wrap_text=True, vertical="top")
        page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(widths))
        page.row_dimensions[row].height = 16 * (len(line) // sum(widths.values()) + 1) + 2
    page["A1"].font = Font(bold=True, size=13)
    header = page.max_row + 2
    for column, (name, width) in enumerate(widths.items(), 1):
        cell = page.cell(header, column, name)
        cell.font, page.column_dimensions[cell.column_letter].width = Font(bold=True), width
    allowed = DataValidation(type="list", formula1=f'"{",".join(choices)}"', showErrorMessage=True, allow_blank=True)
    page.add_data_validation(allowed)
    questions = random.Random(f"{key['id']} {rater}").sample(key["questions"], len(key["questions"]))
    for row, values in enumerate((each for question in questions for each in _rows(key["kind"], question)), header + 1):
        for column, value in enumerate(values, 1):
            cell = page.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value)
            cell.alignment = Alignment(wrap_text=True, vertical="top", horizontal="left")
            if isinstance(value, str):  # Never a formula, now or after an edit.
                cell.data_type, cell.number_format = "s", "@"
        for column in range(len(widths) - answer_columns, len(widths)) if values else ():
            page.cell(row, column + 1).fill = PatternFill("solid", fgColor="FFF6D5")
    allowed.add(
        f"{page.cell(header + 1, len(widths) - answer_columns + 1).coordinate}:{page.cell(row, len(widths)).coordinate}"
    )
    return _saved(book)


def _saved(book: Workbook) -> bytes:
    book.properties.created = book.properties.modified = FIXED_TIME
    book.properties.creator = "Lexitone"
    timed, fixed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(timed, "w")).save()
    with zipfile.ZipFile(timed) as source, zipfile.ZipFile(fixed, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()


def web_page(key: Key) -> str:
    shown = [
        {name: question[name] for name in ("number", "items", "definitions", "row") if name in question}
        for question in key["questions"]
    ]
    topic = key["score"] if key["kind"] == LABELS else key["kind"]
    answers = list(LABEL_CHOICES.get(topic, ANSWERS))
    study = {"id": key["id"], "kind": key["kind"], "questions": shown, "answers": answers, "inOrder": ALL_IN_ORDER}
    values = {"title": TITLES[topic], "instructions": INSTRUCTIONS[topic], "study": study}
    return render(Path(__file__).parent, "page.html", script="page.js", **values)


def publish(draw: Callable[[], Key], raters: int, record: Path, edition: int = 0) -> None:
    """Write a study's key and handouts beside `record`, which lists them or says why there are none.

    They are not the rule's declared outputs, since Snakemake deletes those before a rerun and a sheet may have been
    filled in where it lies. A sheet that exists is never written again.
    """
    try:
        key = draw()
    except PoolTooSmall as error:
        write_json(record, {"files": [], "problem": str(error), "edition": edition})
        return
    folder = record.parent
    files = [f"keys/{key['id']}.json", f"{key['id']}/page.html"]
    write_json(folder / files[0], key)
    write_text(folder / files[1], web_page(key))
    for rater in range(1, raters + 1):
        files.append(f"{key['id']}/rater-{rater}.xlsx")
        if not (folder / files[-1]).exists():
            with replacing(folder / files[-1]) as scratch:
                scratch.write_bytes(sheet(key, rater))
    write_json(record, {"id": key["id"], "questions": len(key["questions"]), "files": files, "edition": edition})
