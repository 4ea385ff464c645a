"""Rows as a table for people to read."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from lexitone.errors import printable

PAGE_ROWS = 200
MIN_WIDTH, GAP = 12, 2
COLOURED_POLARITY, BOLD_SUBJECTIVITY = 0.2, 0.9
PLAIN_ROLES = ("word", "function", "name", "unknown")
Row = Mapping[str, Any]


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else printable(str(value))


def write_table(columns: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    """The first rows set the widths, so that a long table streams."""
    rows = iter(rows)
    first = list(islice(rows, PAGE_ROWS))
    explained = bool(first) and isinstance(first[0].get("words"), list)
    columns = [name for name in columns if not (explained and name == "words")]
    widths = [max(cell_len(_cell(row.get(name))) for row in [{name: name}, *first]) or 1 for name in columns]
    screen = shutil.get_terminal_size((120, 24)).columns
    gaps = GAP * (len(columns) - 1)
    fitting = (limit for limit in range(screen, MIN_WIDTH, -1) if sum(min(w, limit) for w in widths) + gaps <= screen)
    limit = next(fitting, MIN_WIDTH)
    widths = [min(width, limit) for width in widths]
    numeric = [any(isinstance(row.get(name), int | float) for row in first) for name in columns]
    console = Console(file=out, width=max(screen, sum(widths) + gaps), highlight=False)

    def table(page: Iterable[Row]) -> Table:
        shapes = (
            Column(width=width, justify="right" if right else "left", overflow="fold")
            for width, right in zip(widths, numeric, strict=True)
        )
        drawn = Table.grid(*shapes, padding=(0, GAP))
        for row in page:
            drawn.add_row(*(Text(_cell(row.get(name))) for name in columns))
        return drawn

    console.print(table([{name: name for name in columns}]))
    rows = chain(first, rows)
    while page := list(islice(rows, 1 if explained else PAGE_ROWS)):
        console.print(table(page))
        if explained:
            console.print(Padding(Text(" ").join(map(_explained, page[0]["words"])), (0, 0, 0, 4), expand=False))


def _explained(word: Row) -> Text:
    is_modifier = word["role"] not in PLAIN_ROLES
    shown = printable(word["word"])
    if is_modifier or abs(word["part"]) >= 0.005:
        shown += f"[{word['role'] + ' ' if is_modifier else ''}{word['part']:+.2f}]"
    if word["role"] != "word":
        return Text(shown, "cyan" if is_modifier else "dim")
    polarity = word["polarity"] or 0
    colour = "" if abs(polarity) < COLOURED_POLARITY else "green" if polarity > 0 else "red"
    return Text(shown, f"bold {colour}" if (word["subjectivity"] or 0) >= BOLD_SUBJECTIVITY else colour)
