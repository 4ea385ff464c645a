"""What ties a label to its row. It travels in the answers' file, so that file alone is enough."""

import hashlib
import re
import unicodedata
from typing import NamedTuple, Self

from lexitone.analysis.groups import cell_key
from lexitone.io.cells import fold, heading_key
from lexitone.io.records import Record
from lexitone.io.texts import Texts
from lexitone.scoring.scorer import IN_TRAINING
from lexitone.scoring.scores import COLUMNS
from lexitone.studies.answers import item_text

# These change when the same rows are scored again, or in another order.
UNSTABLE_COLUMNS = set(map(heading_key, (*COLUMNS, IN_TRAINING, "row", "quoted_share", "voice", "words")))
MAX_CELLS, SUM_MODULUS = 16, 10**9
MARK = re.compile(r"(polarity|subjectivity)((?:\.\d+){7})\.([0-9a-f]{16})\.((?:[0-9a-f]{10})*)")


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()


def text_mark(text: str) -> str:
    """Spacing and a spreadsheet's guard do not change a text."""
    return _digest(unicodedata.normalize("NFC", item_text(text)), 8)


def other_columns(texts: Texts) -> list[str]:
    return [name for name in texts.columns if name != texts.text_column and heading_key(name) not in UNSTABLE_COLUMNS]


def cell_marks(record: Record, columns: list[str]) -> list[str]:
    return [_digest(f"{heading_key(name)}\0{fold(cell_key(item_text(record.get(name))))}", 5) for name in columns]


class RowMark(NamedTuple):
    score: str
    table_rows: int
    table_sum: int  # Of its texts' marks. It shows whether several samples' tables together make up a later one.
    drawn_from: int  # How many rows could be drawn.
    sample_rows: int
    stratum: int
    stratum_rows: int
    copies: int  # How many of the table's rows had this text.
    text: str
    cells: str  # They tell such copies apart.

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @property
    def cell_marks(self) -> set[str]:
        return {self.cells[at : at + 10] for at in range(0, len(self.cells), 10)}

    @classmethod
    def parse(cls, cell: str) -> Self | None:
        if not (found := MARK.fullmatch(cell)):
            return None
        score, numbers, text, cells = found.groups()
        return cls._make([score, *map(int, numbers[1:].split(".")), text, cells])
