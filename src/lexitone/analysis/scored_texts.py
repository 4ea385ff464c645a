"""Where an analysis gets its scores: from the table's own columns if it has them, and otherwise from a model."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice

from lexitone.errors import LexitoneError
from lexitone.io.cells import NO_VALUE, fold, heading_key, number_of, text_of
from lexitone.io.records import Record
from lexitone.io.texts import Texts
from lexitone.scoring.manifest import SHIPPED_CONTEXT, read_manifest
from lexitone.scoring.rows import Item, scored_items
from lexitone.scoring.scorer import IN_TRAINING, Scorer
from lexitone.scoring.scores import TONES, CutOffs, Score

SCALES = {"subjectivity": (0.0, 1.0), "polarity": (-1.0, 1.0)}
SAMPLE_ROWS = 1000


@dataclass
class Source:
    scorer: Scorer | None = None  # None if the scores are stored.
    voice: str | None = None
    columns: dict[str, str] = field(default_factory=dict)  # What the table calls each stored score.
    note: str = ""

    @property
    def names(self) -> list[str]:
        return [name for name in SCALES if self.scorer or name in self.columns]

    def stored(self, record: Record, name: str, row: int) -> float:
        """NaN for a missing score."""
        cell = record.get(self.columns[name])
        if (value := _value(cell, name)) is None:
            raise LexitoneError(f"row {row:,}: '{cell}' in the column '{self.columns[name]}' is no {name} score")
        return value

    def score(self, texts: Iterable[str], count: int) -> Iterator[Score]:
        assert self.scorer
        items = (Item({}, text) for text in texts)
        work = partial(self.scorer.score_batch, voice=self.voice)
        return (score for _, score in scored_items(items, self.scorer, work, expected=lambda: count))

    def scores(self, texts: Texts, records: Sequence[Record], rows: Sequence[int]) -> list[Score]:
        """Stored scores without a tone get the default model's."""
        if self.scorer:
            return list(self.score(map(texts.text, records), len(records)))
        scores, cut_offs = [], CutOffs(*read_manifest(SHIPPED_CONTEXT)["cut_offs"])
        for record, row in zip(records, rows, strict=True):
            values = {name: value for name in self.names if not math.isnan(value := self.stored(record, name, row))}
            score = cut_offs.score(values.get("subjectivity"), values.get("polarity"), float(bool(values)))
            tone = fold(record.get(self.columns.get("tone", "")))
            scores.append(
                Score(score.subjectivity, score.polarity, score.coverage, tone if tone in TONES else score.tone)
            )
        return scores

    def was_fitted_on(self, record: Record, text: str) -> bool:
        return self.scorer.was_fitted_on(text) if self.scorer else fold(record.get(IN_TRAINING)) in ("true", "1")


def _value(cell: object, name: str) -> float | None:
    if (value := number_of(cell)) is None:
        return math.nan if fold(cell) in (*NO_VALUE, "<na>") else None
    return value if SCALES[name][0] <= value <= SCALES[name][1] else None


def choose_source(
    texts: Texts,
    open_model: Callable[[], Scorer],
    rescore: bool = False,
    voice: str | None = None,
    score: str | None = None,
    taken: Iterable[str | None] = (),
) -> Source:
    """`score` is one that is needed. The `taken` columns serve another purpose, whatever they are called."""
    if score not in (None, *SCALES):
        raise LexitoneError(f"the score is polarity or subjectivity, not '{score}'")
    sample = list(islice(texts.records, SAMPLE_ROWS))
    texts.records, taken = chain(sample, texts.records), [texts.find(name) for name in taken if name]
    named = {heading_key(name): name for name in texts.columns if name not in taken}
    columns = {name: named[name] for name in (*SCALES, "tone") if name in named}
    note = ""
    for name in [name for name in SCALES if name in columns]:
        unfit = [each.get(columns[name]) for each in sample if _value(each.get(columns[name]), name) is None]
        if len(unfit) * 10 > len(
            sample
        ):  # It is a column of labels. A few such cells are slips, and are refused later.
            note = f"The column '{columns.pop(name)}' holds values such as '{unfit[0]}', which are no scores. "
    source = Source(None, None, columns)
    if sample and "quoted_share" in texts.columns:
        source.voice = text_of(sample[0].get("voice")) or "all"
    is_enough = score in source.names if score else bool(source.names)
    if is_enough and not rescore and voice in (None, source.voice):
        stored = " and ".join(f"'{columns[name]}'" for name in source.names)
        source.note = f"{note}The scores are those stored in {stored}. To score the texts again, add --rescore."
        return source
    if not texts.text_column:
        raise LexitoneError(f"{note}There is no column of text to score; name one with --column")
    if source.names:
        note += "The texts are scored again, and the stored scores are not used."
    voice = voice or (source.voice if source.voice in ("own", "quoted") else None)
    return Source(open_model(), voice, note=note.strip())
