"""Score a table's rows as they stream past."""

import heapq
import pickle
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from typing import IO, NamedTuple

from lexitone.io.records import Record
from lexitone.io.texts import Texts, unique_name
from lexitone.scoring.scorer import BATCH_TEXTS, COLUMNS, Score, Scorer
from lexitone.text.sentences import Extent, sentence_extents
from lexitone.text.voices import quoted_extents, quoted_share, spoken_by

SORT_CHUNK_ROWS = 50_000
BATCH_CHARACTERS = 1_000_000
REMEMBERED_CHARACTERS = 20_000_000
LANGUAGE_SAMPLE_TEXTS = 300
SENTENCE_COLUMNS = ("row", "sentence_number", "sentence", "start", "end")


@dataclass(frozen=True)
class Options:
    by_sentence: bool = False
    explain: bool = False
    voice: str | None = None  # "all", "own" or "quoted". Any of them adds `quoted_share`.
    keep_text: bool = True


class Item(NamedTuple):
    """What goes into one row of the output."""

    record: Record
    text: str  # What is scored: another voice's words are blanked out, so every offset still holds.
    written: str


def _items(texts: Texts, options: Options, names: dict[str, str]) -> Iterator[Item]:
    """`names` has the output's name for each column that is kept."""
    is_unchanged = list(names.values()) == texts.columns
    for number, record in enumerate(texts.records, 1):
        written = texts.text(record)
        if not is_unchanged:
            record = {names[name]: value for name, value in record.items() if name in names}
        quoted = quoted_extents(written) if options.voice else []
        text = spoken_by(options.voice or "all", written, quoted)
        inside = spoken_by("quoted", written, quoted) if options.voice else ""
        if not options.by_sentence:
            yield Item(
                record | {"quoted_share": quoted_share(written, inside)} if options.voice else record, text, written
            )
            continue
        for count, (start, end) in enumerate(list(sentence_extents(written, casual=True)) or [Extent(0, 0)], 1):
            place = dict(zip(SENTENCE_COLUMNS, (number, count, written[start:end], start, end), strict=True))
            if options.voice:
                place["quoted_share"] = quoted_share(written[start:end], inside[start:end])
            yield Item(record | place, text[start:end], written[start:end])


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(item.text)
        if len(batch) >= BATCH_TEXTS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def scored_items(items: Iterator[Item], model: Scorer, check_language: bool = True) -> Iterator[tuple[Item, Score]]:
    """A text that is repeated is scored once, for as long as there is room to remember it."""
    remembered: dict[str, Score] = {}
    room = REMEMBERED_CHARACTERS
    waiting: deque[tuple[list[Item], dict[str, Score], list[str]]] = deque()

    def new_texts() -> Iterator[Sequence[str]]:
        for number, batch in enumerate(_batches(items)):
            if check_language and not number:
                model.require_readable([item.written for item in batch[:: len(batch) // LANGUAGE_SAMPLE_TEXTS + 1]])
            known = {item.text: remembered[item.text] for item in batch if item.text in remembered}
            new = list(dict.fromkeys(item.text for item in batch if item.text not in known))
            waiting.append((batch, known, new))
            yield new

    for scores in model.score_batches(new_texts()):
        batch, known, new = waiting.popleft()
        known.update(zip(new, scores, strict=True))
        room -= sum(map(len, new)) + 200 * len(new)
        if room < 0:
            remembered.clear()
            room = REMEMBERED_CHARACTERS
        remembered.update(known)
        yield from ((item, known[item.text]) for item in batch)


def scored_table(
    texts: Texts,
    model: Scorer,
    options: Options = Options(),
    check_language: bool = True,
) -> tuple[list[str], Iterator[Record]]:
    """The output's columns and rows. An input column called like a score is kept, with "input_" before its name."""
    added = [*SENTENCE_COLUMNS * options.by_sentence, *["quoted_share"] * bool(options.voice), *COLUMNS]
    added += ["words"] * options.explain
    drops_text = options.by_sentence or not options.keep_text
    text_holder = texts.text_column if texts.text_column in texts.columns else texts.text_column.split(".")[0]
    kept = [name for name in texts.columns if not drops_text or name != text_holder]
    names = {name: unique_name(f"input_{name}", kept) if name in added else name for name in kept}

    def rows() -> Iterator[Record]:
        for item, score in scored_items(_items(texts, options, names), model, check_language):
            row = item.record | score.row()
            if options.explain:
                row["words"] = [word.row() for word in model.words(item.text)]
            yield row

    return [*names.values(), *added], rows()


def sort_rows(rows: Iterable[Record], column: str, descending: bool) -> Iterator[Record]:
    """A stable sort through scratch files, in bounded memory. Rows without a score come last."""

    def key(row: Record) -> float:
        return float("inf") if row[column] is None else -row[column] if descending else row[column]

    rows = iter(rows)
    with ExitStack() as stack:
        runs: list[Iterable[Record]] = []
        while len(chunk := sorted(islice(rows, SORT_CHUNK_ROWS), key=key)) == SORT_CHUNK_ROWS:
            scratch = stack.enter_context(tempfile.TemporaryFile())
            for row in chunk:
                pickle.dump(row, scratch)
            runs.append(_read_back(scratch, len(chunk)))
        yield from heapq.merge(*runs, chunk, key=key)


def _read_back(scratch: IO[bytes], count: int) -> Iterator[Record]:
    scratch.seek(0)
    return (pickle.load(scratch) for _ in range(count))
