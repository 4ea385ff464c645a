"""Which row of a table is its header, and what a heading names. docs/files.md states these rules for users."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import Content, Row, content_of, heading_key, is_blank, is_prose, is_sentence, text_of

TEXT_WORDS = set(
    "text review sentence comment content body message tweet feedback opinion response headline post utterance "
    "texte texto testo tekst kommentar commentaire comentario commento satz bewertung avis reseña recensione".split()
)
# These often head something else, such as a school term.
SHORT_TEXT_WORDS = set("phrase term word item answer wort".split())
QUALIFIERS = set("free open full raw original given".split())
OTHER_HEADING_WORDS = QUALIFIERS | set(
    "id name date time timestamp author user customer student patient employee product source label score rating "
    "stars title type group category country description".split()
)


def _words(heading: object) -> list[str]:
    known = TEXT_WORDS | SHORT_TEXT_WORDS | OTHER_HEADING_WORDS
    return [word if word in known else word.removesuffix("s") for word in heading_key(heading).split()]


def names_text(heading: object, last_words: Collection[str] = TEXT_WORDS) -> bool:
    words = [word for word in _words(heading) if word not in QUALIFIERS]
    is_other_box = len(words) > 2 and words[-2].isdigit()  # As Qualtrics calls one: Q1_4_TEXT.
    return bool(words) and not is_other_box and words[-1] in last_words


def is_usual_heading(cell: object) -> bool:
    """Every word must be one that headings use: "Customer feedback" is one, and "No comment" is not."""
    words = _words(cell)
    return bool(words) and set(words) <= TEXT_WORDS | SHORT_TEXT_WORDS | OTHER_HEADING_WORDS


def _usual_content(rows: Sequence[Row], column: int) -> Content:
    found = Counter(content_of(cells[column]) for _, cells in rows if column < len(cells))
    del found[Content.EMPTY]
    return found.most_common(1)[0][0] if found else Content.EMPTY


def _differs_from(first: Sequence[Any], body: Sequence[Row]) -> bool | None:
    """Whether the row differs in kind from the numbers, dates or ids below it. None if the table has none."""
    columns = [(cell, _usual_content(body, at)) for at, cell in enumerate(first)]
    typed = [(cell, usual) for cell, usual in columns if usual in (Content.FIGURES, Content.CODE)]
    if any(content_of(cell) not in (usual, Content.EMPTY, Content.FIGURES) for cell, usual in typed):
        return True
    if typed and typed[0] == columns[0] and not text_of(first[0]):  # pandas leaves its index unnamed.
        return True
    return False if any(text_of(cell) for cell, _ in typed) else None


def title_rows(rows: Sequence[Row]) -> int:
    """How many rows stand above the table."""
    filled = [sum(bool(text_of(cell)) for cell in cells) for _, cells in rows]
    if not any(filled):
        raise LexitoneError("the file is empty")
    width = Counter(count for count in filled if count >= min(2, max(filled))).most_common(1)[0][0]
    start = next(at for at, count in enumerate(filled) if count and (count * 2 > width or _is_index_header(rows, at)))
    above = next((at for at in range(start + 1, len(rows)) if filled[at]), start)
    # A title may hold a comma, or be a pair of cells. It is then set off by the space after its comma, or by a gap.
    set_off = above > start + 1 or all(str(cell).startswith(" ") for cell in rows[start].cells[1:] if cell)
    if width > 1 and above > start and set_off and _looks_like_header(rows[above].cells, rows[above + 1 :]):
        return above + title_rows(rows[above:])
    return start


def _is_index_header(rows: Sequence[Row], at: int) -> bool:
    cells = rows[at].cells
    return len(cells) > 1 and not text_of(cells[0]) and bool(text_of(cells[-1]))


def _looks_like_header(first: Sequence[Any], body: Sequence[Row]) -> bool:
    differs = _differs_from(first, body)
    return differs if differs is not None else all(is_usual_heading(cell) for cell in first if text_of(cell))


def has_header(first: Sequence[Any], body: Sequence[Row], named: Sequence[str]) -> bool | None:
    """Whether the table's first row is a header, or None if both readings are plausible.

    `named` holds the columns that the user asked for.
    """
    body = [row for row in body if not is_blank(row.cells)]
    if set(map(heading_key, named)).intersection(map(heading_key, first)):
        return True
    if len(first) == 1:  # Scoring a heading does less harm than losing a text.
        return is_usual_heading(first[0])
    differs = _differs_from(first, body)
    if differs:
        return True
    if list(map(text_of, first)) == list(map(str, range(len(first)))):  # pandas numbers unnamed columns.
        return True
    below = {heading_key(cell) for _, cells in body for cell in cells}
    usual = [cell for cell in first if is_usual_heading(cell) and heading_key(cell) not in below]
    if differs is False or any(map(is_sentence, first)):
        return None if usual and not any(map(is_prose, first)) and content_of(first[0]) == Content.WORDS else False
    return True if usual else None


def find_column(wanted: str, columns: Sequence[str], aliases: Mapping[str, str] | None = None) -> str:
    names = {**(aliases or {}), **dict(zip(columns, columns, strict=True))}
    alike = (names[name] for name in (*columns, *names) if heading_key(name) == heading_key(wanted))
    if (found := names.get(wanted) or next(alike, None)) not in columns:
        raise LexitoneError(f"no column is named '{wanted}'; the columns are: {', '.join(columns)}")
    return str(found)
