"""Print rows as a table, TSV, CSV or JSON Lines."""

import csv
import json
import math
import os
import re
import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, TextIO

from lexitone.tables import as_text

FORMATS = ("table", "tsv", "csv", "jsonl")
SIZING_ROWS = 200
MIN_WIDTH = 12
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
GREEN, RED, MODIFIER, FAINT, BOLD = "32", "31", "36", "2", "1"
COLOURED_POLARITY, BOLD_SUBJECTIVITY = 0.2, 0.9
Row = Mapping[str, Any]


def write_rows(columns: Sequence[str], rows: Iterable[Row], form: str | None, out: TextIO) -> None:
    form = form or ("table" if out.isatty() else "tsv")
    if form == "table":
        _write_table(columns, rows, out)
    elif form == "jsonl":
        for row in rows:
            print(_json({name: None if _is_missing(value) else value for name, value in row.items()}), file=out)
    else:
        writer = csv.writer(out, delimiter="\t" if form == "tsv" else ",", lineterminator="\n")
        guard = as_text if form == "csv" else _same  # CSV is what a spreadsheet opens.
        writer.writerow(map(guard, columns))
        writer.writerows([guard(_flat(row.get(name))) for name in columns] for row in rows)


def _same(value: object) -> object:
    return value


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))


def _flat(value: object) -> object:
    return _json(value) if isinstance(value, list | dict) else None if _is_missing(value) else value


def _cell(value: object) -> str:
    flat = _flat(value)
    return "" if flat is None else f"{flat:.3f}" if isinstance(flat, float) else CONTROL_CHARACTERS.sub(" ", str(flat))


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _write_table(columns: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    rows = iter(rows)
    first = list(islice(rows, SIZING_ROWS))
    explained = bool(first) and isinstance(first[0].get("words"), list) and columns[-1] == "words"
    columns = columns[:-1] if explained else columns
    widths = [max(_width(_cell(row.get(name))) for row in [{name: name}, *first]) for name in columns]
    numeric = [any(isinstance(row.get(name), int | float) for row in first) for name in columns]
    room = shutil.get_terminal_size((120, 24)).columns - 2 * (len(columns) - 1)
    limit = min(room, max(widths))
    while sum(min(width, limit) for width in widths) > room and limit > MIN_WIDTH:
        limit -= 1
    widths = [min(width, limit) for width in widths]
    for row in chain([{name: name for name in columns}], first, rows):
        wrapped = (
            textwrap.wrap(_cell(row.get(name)), max(width, limit, 1))
            for name, width in zip(columns, widths, strict=True)
        )
        for pieces in list(zip_longest(*wrapped, fillvalue="")) or [("",) * len(columns)]:
            gaps = (" " * (width - _width(piece)) for piece, width in zip(pieces, widths, strict=True))
            cells = (
                gap + piece if right else piece + gap for piece, gap, right in zip(pieces, gaps, numeric, strict=True)
            )
            print("  ".join(cells).rstrip(), file=out)
        if explained and "words" in row:
            colour = out.isatty() and not os.environ.get("NO_COLOR")
            print("   ", *(_explained(word, colour) for word in row["words"]), file=out)


def _explained(word: Row, colour: bool) -> str:
    is_modifier = word["role"] not in ("word", "function", "unknown")
    label = f"{word['role']} " if is_modifier else ""
    text = f"{word['word']}[{label}{word['part']:+.2f}]" if is_modifier or abs(word["part"]) >= 0.005 else word["word"]
    styles = [BOLD] if (word["subjectivity"] or 0) >= BOLD_SUBJECTIVITY else []
    if word["role"] != "word":
        styles = [MODIFIER if is_modifier else FAINT]
    elif abs(word["polarity"] or 0) >= COLOURED_POLARITY:
        styles.append(GREEN if word["polarity"] > 0 else RED)
    return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if colour and styles else str(text)
