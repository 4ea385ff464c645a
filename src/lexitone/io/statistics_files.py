"""SPSS and Stata tables, by pyreadstat. A value with a label is given as that, and a missing one as empty."""

import re
from typing import IO, Any

from lexitone.errors import LexitoneError
from lexitone.io.table_rows import Table

SPSS, STATA = re.compile(rb"\$FL[23]"), re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0")
# The library holds a whole table in memory.
MAX_BYTES, MAX_CELLS = 1_000_000_000, 20_000_000


def is_statistics_file(head: bytes) -> bool:
    return bool(SPSS.match(head) or STATA.match(head))


def statistics_table(head: bytes, stream: IO[bytes]) -> Table:
    import pyreadstat

    reader: Any = pyreadstat.read_sav if SPSS.match(head) else pyreadstat.read_dta

    def read(**options: Any) -> Any:
        stream.seek(0)
        try:
            return reader(stream, output_format="dict", **options)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
            raise LexitoneError(f"the SPSS or Stata file is truncated or damaged ({error})") from None

    if stream.seek(0, 2) > MAX_BYTES:
        raise LexitoneError(f"the file is larger than {MAX_BYTES // 10**9} GB; save it as CSV")
    about = read(metadataonly=True)[1]
    most = MAX_CELLS // max(about.number_columns, 1)  # A file need not say how many rows it has.
    if (about.number_rows or 0) > most or len(next(iter((table := read(row_limit=most + 1)[0]).values()), ())) > most:
        raise LexitoneError(f"the table has more than {MAX_CELLS:,} cells; save it as CSV, or with fewer columns")
    shown = (
        map(_shown, cells, [about.variable_value_labels.get(name, {})] * len(cells)) for name, cells in table.items()
    )
    labels = {label: name for name, label in about.column_names_to_labels.items() if label}
    return Table(
        list(table),
        (dict(zip(table, row, strict=True)) for row in zip(*shown, strict=True)),
        labels,
        size=about.number_rows,
    )


def _shown(value: Any, labels: dict[Any, str]) -> Any:
    if value in labels:
        return labels[value]
    return (
        value
        if not isinstance(value, float)
        else None
        if value != value
        else int(value)
        if value.is_integer()
        else value
    )
