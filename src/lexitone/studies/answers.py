"""What every study's answer files have in common: a header somewhere near the top, raters, and places for errors."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import Row, fold, is_blank, text_of
from lexitone.io.files import sha256
from lexitone.io.tables import read_rows
from lexitone.studies.keys import STUDY_ID, Key

TOP_ROWS = 30
PAGE_COLUMNS = ["study", "rater", "question"]
# Excel turns the words "true" and "false" into truth values, and saves them in the language of its locale.
TRUTH_VALUES = dict.fromkeys("wahr vrai verdadero verdadeiro vero waar sant prawda истина".split(), "true")
TRUTH_VALUES |= dict.fromkeys("falsch faux falso onwaar falskt fałsz ложь".split(), "false")
COPY_SUFFIX = re.compile(r"(?: ?\(\d+\)| (?:- )?copy(?: \d+)?)+$", re.IGNORECASE)
UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f]")
GUARDED = re.compile(r"^'(?=\s*[=+@-])")


def item_text(cell: object) -> str:
    """Without the apostrophe that kept a spreadsheet from taking it for a formula, or what a sheet cannot hold."""
    return GUARDED.sub("", " ".join(UNSTORABLE.sub("", text_of(cell)).split()))


def item_key(cell: object) -> str:
    text = item_text(cell)
    return TRUTH_VALUES.get(fold(text), fold(text)) if text.isupper() else fold(text)


def _column_letters(index: int) -> str:
    return (_column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class AnswerFile:
    def __init__(self, path: Path, name: str, restored: Mapping[str, str]) -> None:
        self.path, self.name = path, name
        rows = [(number, [restored.get(cell, cell) for cell in cells]) for number, cells in read_rows(path)]
        width = max(len(cells) for _, cells in rows)
        self.rows: list[Row] = [Row(number, [*cells, *[None] * (width - len(cells))]) for number, cells in rows]
        found = (STUDY_ID.search(text_of(cell)) for _, cells in self.rows[:TOP_ROWS] for cell in cells)
        self.study = next((match[0].lower() for match in found if match), None)
        self.header_at = -1
        self.header: list[str] = []

    def find_header(self, *wanted: Collection[str]) -> list[int] | None:
        """Find the row that has one name from each of `wanted`, and return those columns."""
        for at, (_, cells) in enumerate(self.rows[:TOP_ROWS]):
            names = [re.sub(r"[\s_-]", "", fold(cell)) for cell in cells]
            if all(set(choices).intersection(names) for choices in wanted):
                self.header_at, self.header = at, names
                return [next(index for index, name in enumerate(names) if name in choices) for choices in wanted]
        return None

    def use_widest_row_as_header(self) -> list[Any]:
        """For a form's export, whose headings are its questions."""
        filled = [sum(bool(text_of(cell)) for cell in cells) for _, cells in self.rows[:TOP_ROWS]]
        self.header_at = next(at for at, count in enumerate(filled) if count * 2 > max(filled))
        return self.rows[self.header_at].cells

    @property
    def header_number(self) -> int:
        return self.rows[self.header_at].number

    def body(self) -> Iterator[Row]:
        return (row for row in self.rows[self.header_at + 1 :] if not is_blank(row.cells))

    def column(self, *names: str) -> int | None:
        return next((index for index, name in enumerate(self.header) if name in names), None)

    def rater(self, cells: Sequence[Any]) -> str:
        at = self.column("rater", "annotator", "workerid")
        return (item_text(cells[at]) if at is not None else "") or self.name

    def error(self, row: int, column: int, problem: str) -> LexitoneError:
        return LexitoneError(f"{self.path}, row {row}, column {_column_letters(column)}: {problem}")

    def key(self, keys: Mapping[str, Key], items: Collection[str]) -> Key | None:
        """The key that the file names, or else the one that asks for most of its `items`."""
        if self.study:
            if self.study not in keys:
                raise LexitoneError(f"{self.path}: the key {self.study}.json was not found; name it with --key")
            return keys[self.study]
        mine = set(items)
        fits = {}
        for name, key in keys.items():
            asked = {item_key(item) for question in key["questions"] for item in question["items"]}
            fits[name] = (len(mine & asked), -len(asked - mine))
        best = [name for name, fit in fits.items() if fit == max(fits.values()) and fit[0] * 2 > len(mine)]
        if len(best) > 1:
            raise LexitoneError(f"{self.path} fits several keys ({', '.join(best)}); put its study's name in a heading")
        return keys[best[0]] if best else None


def _damaged_spellings(keys: Mapping[str, Key]) -> dict[str, str]:
    """What Excel's plain CSV makes of the items that Windows-1252 cannot spell, where that points to one item."""
    items = {item for key in keys.values() for question in key["questions"] for item in question["items"]}
    origins = defaultdict(set)
    for item in items:
        bare = "".join(
            each if each.encode("cp1252", "ignore") else unicodedata.normalize("NFD", each)[0] for each in item
        )
        for text in (item, bare):
            origins[text.encode("cp1252", "replace").decode("cp1252")].add(item)
    return {text: found.pop() for text, found in origins.items() if len(found) == 1}


def _is_copy(path: Path, paths: Sequence[Path]) -> bool:
    """Whether it is "rater-1 (2).xlsx" beside an identical "rater-1.xlsx"."""
    stem = COPY_SUFFIX.sub("", path.stem)
    return stem != path.stem and any(other.stem == stem and sha256(other) == sha256(path) for other in paths)


def open_answers(paths: Sequence[Path], keys: Mapping[str, Key], kind: str) -> list[AnswerFile]:
    """A file stands for its rater, under its own name; with its folder's too if another file has the same."""
    unique = list({path.resolve(): path for path in paths if not _is_copy(path, paths)}.values())
    stems = [path.stem for path in unique]
    restored = _damaged_spellings(keys)
    files = [AnswerFile(path, path.stem if stems.count(path.stem) == 1 else str(path), restored) for path in unique]
    for file in files:
        if file.study and not file.study.startswith(kind):
            raise LexitoneError(
                f"{file.path}: these are answers to another kind of study, {file.study}, and not to {kind}"
            )
    return _without_earlier_saves(files) or files


def _without_earlier_saves(files: Sequence[AnswerFile]) -> list[AnswerFile]:
    """A rater's later save from the page replaces the answers that it repeats, and no others."""
    saves: dict[tuple[str, ...], list[tuple[tuple[Any, ...], AnswerFile]]] = defaultdict(list)
    kept = []
    for file in files:
        header, *rows = ([text_of(cell) for cell in cells] for _, cells in file.rows if not is_blank(cells))
        raters = {tuple(row[:2]) for row in rows}
        if header[:3] != PAGE_COLUMNS or len(raters) > 1:
            kept.append(file)
        elif rows:
            time = rows[0][header.index("saved")] if "saved" in header else ""
            saves[raters.pop()].append(((time,) if time else (time, len(rows), file.path.stat().st_mtime), file))
    for each in saves.values():
        latest = {text_of(cells[2]): age for age, file in sorted(each, key=itemgetter(0)) for _, cells in file.rows}
        for age, file in each:
            top, *body = (row for row in file.rows if not is_blank(row.cells))
            if body := [row for row in body if latest[text_of(row.cells[2])] == age]:
                file.rows = [top, *body]
                kept.append(file)
    return [file for file in files if file in kept]


def unfinished(files: Sequence[AnswerFile], keys: Mapping[str, Key]) -> Iterator[str]:
    """A line for each file that was saved from the page with questions still open."""
    for file in files:
        header, *rows = (list(map(text_of, cells)) for _, cells in file.rows if not is_blank(cells))
        if header[:3] == PAGE_COLUMNS and file.study and file.study in keys:
            answered, asked = len({row[2] for row in rows}), len(keys[file.study]["questions"])
            if answered < asked:
                yield f"{file.path} is incomplete: it answers {answered} of {asked} questions."


def record(answers: dict[Any, Any], slot: Any, value: Any, file: AnswerFile, row: int, column: int) -> None:
    """Store an answer. The same one twice is a file saved twice; two different ones cannot both stand."""
    if answers.setdefault(slot, value) != value:
        raise file.error(row, column, "this rater has already answered this question differently")


def form_questions(headings: Sequence[Any]) -> dict[int, int]:
    """Column -> question number, for a form whose headings start like "Question 12"."""
    found = (re.match(r"(?:question|window|tuple|q)\s*(\d+)\b", fold(heading)) for heading in headings)
    return {column: int(match[1]) for column, match in enumerate(found) if match}
