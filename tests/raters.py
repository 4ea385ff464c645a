"""Simulated raters, who fill in the real sheets."""

import csv
import json
import re

import openpyxl

from lexitone.studies.ranking_check import ALL_IN_ORDER


def fill_in(sheet, target, answer):
    """`answer` gets a row's cells, and returns those of its last columns."""
    book = openpyxl.load_workbook(sheet)
    rows = list(book.active.iter_rows())
    header = next(at for at, row in enumerate(rows) if row[0].value in ("word", "question"))
    for row in rows[header + 1 :]:
        if row[0].value is not None:
            answers = answer([cell.value for cell in row])
            for cell, value in zip(row[-len(answers) :], answers, strict=True):
                cell.value = value
    target.parent.mkdir(parents=True, exist_ok=True)
    book.save(target)
    return target


def alphabetical(cells):
    """Best-worst: the last in the alphabet is best."""
    items = cells[1:5]
    return [items.index(max(items)) + 1, items.index(min(items)) + 1]


def content_with_the_ranking(cells):
    return ["x" if cells[1] == ALL_IN_ORDER else None]


def always_mild(cells):
    return ["Mildly subjective"]


def write_answers(page, path, answer, rater="Ann"):
    """What the page would save, if `answer(text)` were the rater."""
    study = json.loads(re.search(r'id="study">(.*?)</script>', page.read_text(), re.S)[1])
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file).writerow(["study", "rater", "question", "text", "answer", "row", "saved"])
        for each in study["questions"]:
            if given := answer(each["items"][0]):
                csv.writer(file).writerow(
                    [study["id"], rater, each["number"], each["items"][0], given, each["row"], "1"]
                )
    return path
