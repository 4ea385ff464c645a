"""Count each word inside and outside quotations, shard by shard, and merge the shards."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.files import PathLike
from lexitone.subjectivity.tallies import TallyWriter, merge_tallies
from lexitone.text.arrays import from_numpy, to_numpy
from lexitone.text.spans import Kind
from lexitone.text.tokens import TOKEN_SCHEMA, Case, Tokens

CASES = (Case.LOWER, Case.INITIAL, Case.CAPITAL)
COLUMNS = [f"{case.name.lower()}_{side}" for case in CASES for side in ("quoted", "total")]


def count_shard(batches: Iterable[Tokens], tokens_path: PathLike, counts_path: PathLike) -> Counter[str]:
    """Store the tokens and their counts. Returns how many tokens there were, and how many are not counted."""
    tally: Counter[str] = Counter()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with (
        pa.ipc.new_stream(str(tokens_path), TOKEN_SCHEMA, options=options) as store,
        TallyWriter(counts_path, COLUMNS) as counts,
    ):
        for tokens in batches:
            store.write_batch(tokens.to_arrow())
            cell = (tokens.word * len(Case) + tokens.case) * len(Kind) + tokens.per_token(tokens.kind)
            shape = (len(tokens.vocabulary), len(Case), len(Kind))
            cube = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
            quoted = cube[:, :, Kind.INLINE] + cube[:, :, Kind.BLOCK]
            total = quoted + cube[:, :, Kind.PROSE]
            counts.add(tokens.vocabulary, [side[:, case] for case in CASES for side in (quoted, total)])
            tally["read"] += len(cell)
            tally["in a title"] += int(cube[:, :, Kind.TITLE].sum())
            tally["with a digit, or too long"] += int(total[:, Case.JUNK].sum())
    return tally


def merge_counts(paths: Sequence[PathLike], capitalised_nouns: bool) -> tuple[pa.Table, int]:
    """`word`, `quoted` and `total`, most frequent first; and the number of tokens dropped as names.

    A capitalised word at the start of a sentence goes to the spelling that the corpus uses more within sentences.
    """
    parts, names = [], 0
    for table in merge_tallies(paths):
        words = table["word"]
        lower, initial, capital = (
            np.stack([to_numpy(table[f"{case.name.lower()}_{side}"]) for side in ("quoted", "total")]) for case in CASES
        )
        is_name = capital[1] > lower[1]
        parts.append(_rows(words, lower + initial * ~is_name))
        if capitalised_nouns:
            parts.append(_rows(pc.utf8_title(words), capital + initial * is_name))
        else:
            names += int((capital + initial * is_name)[1].sum())
    return pa.concat_tables(parts).sort_by([("total", "descending"), ("word", "ascending")]), names


def _rows(words: pa.Array, counts: np.ndarray) -> pa.Table:
    seen = np.flatnonzero(counts[1])
    columns = [words.take(from_numpy(seen)), from_numpy(counts[0, seen]), from_numpy(counts[1, seen])]
    return pa.Table.from_arrays(columns, names=["word", "quoted", "total"])


def write_counts(counts: pa.Table, path: PathLike) -> None:
    from pyarrow import csv

    options = csv.WriteOptions(delimiter="\t", quoting_style="none", quoting_header="none")
    csv.write_csv(counts, str(path), options)
