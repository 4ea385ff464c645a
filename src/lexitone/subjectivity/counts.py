"""Count each word inside and outside quotations, shard by shard, and merge the shards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.corpus.arrow_arrays import from_numpy, from_strings, to_numpy
from lexitone.corpus.tokens import TOKEN_SCHEMA, Case, Tokens
from lexitone.io.files import PathLike
from lexitone.subjectivity.tallies import TallyWriter, merge_tallies
from lexitone.text.spans import Kind

CASES = (Case.LOWER, Case.INITIAL, Case.CAPITAL)
COLUMNS = [f"{case.name.lower()}_{side}" for case in CASES for side in ("quoted", "total")]
MIN_NAME_USES = 5


def count_shard(batches: Iterable[Tokens], tokens_path: PathLike, counts_path: PathLike) -> dict[str, Counter[str]]:
    """Store the tokens and their counts. Returns how many were read and not counted, and the irregular spellings."""
    tally: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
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
            spellings.update(tokens.spellings)
            tally["read"] += len(cell)
            tally["in a title"] += int(cube[:, :, Kind.TITLE].sum())
            tally["with a digit, or too long"] += int(total[:, Case.JUNK].sum())
    return {"tokens": tally, "spellings": spellings}


class Counts(NamedTuple):
    words: pa.Table  # `word`, `quoted` and `total`, most frequent first.
    capitals: pa.Table  # `word`, and its uses inside sentences: `capital` and `small`.
    dropped_as_names: int


def merge_counts(paths: Sequence[PathLike], capitalised_nouns: bool, spellings: Mapping[str, int]) -> Counts:
    """Add the shards up.

    A capitalised word at the start of a sentence goes to the spelling that the corpus uses more within sentences.
    """
    parts, capitals, names = [], [], 0
    irregular = {form.lower(): (form, count) for form, count in sorted(spellings.items(), key=lambda each: each[::-1])}
    for table in merge_tallies(paths):
        words = table["word"]
        lower, initial, capital = (
            np.stack([to_numpy(table[f"{case.name.lower()}_{side}"]) for side in ("quoted", "total")]) for case in CASES
        )
        is_name = capital[1] > lower[1]
        parts.append(_rows(words, lower + initial * ~is_name))
        if capitalised_nouns:
            counts = capital + initial * is_name
            parts.append(_rows(_spelt(words, counts[1], irregular), counts))
        else:
            names += int((capital + initial * is_name)[1].sum())
        often = np.flatnonzero(capital[1] >= MIN_NAME_USES)
        columns = [words.take(from_numpy(often)), from_numpy(capital[1, often]), from_numpy(lower[1, often])]
        capitals.append(pa.Table.from_arrays(columns, names=["word", "capital", "small"]))
    by_frequency = pa.concat_tables(parts).sort_by([("total", "descending"), ("word", "ascending")])
    return Counts(by_frequency, pa.concat_tables(capitals).sort_by("word"), names)


def _spelt(words: pa.Array, totals: np.ndarray, irregular: Mapping[str, tuple[str, int]]) -> pa.Array:
    """Each word with a capital, or as the corpus mostly writes it: "USA" and "GmbH"."""
    spelt = pc.utf8_title(words).to_pylist()
    for row, (word, total) in enumerate(zip(words.to_pylist(), totals.tolist(), strict=True)):
        form, count = irregular.get(word, ("", 0))
        if count * 2 > total:
            spelt[row] = form
    return from_strings(map(str.encode, spelt))


def _rows(words: pa.Array, counts: np.ndarray) -> pa.Table:
    seen = np.flatnonzero(counts[1])
    columns = [words.take(from_numpy(seen)), from_numpy(counts[0, seen]), from_numpy(counts[1, seen])]
    return pa.Table.from_arrays(columns, names=["word", "quoted", "total"])


def commonest_words(counts: pa.Table, size: int = 500) -> dict[str, int]:
    return dict(zip(counts["word"][:size].to_pylist(), counts["total"][:size].to_pylist(), strict=True))


def write_counts(counts: pa.Table, path: PathLike) -> None:
    from pyarrow import csv

    options = csv.WriteOptions(delimiter="\t", quoting_style="none", quoting_header="none")
    csv.write_csv(counts, str(path), options)
