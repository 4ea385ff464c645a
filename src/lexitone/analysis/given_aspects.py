"""The polarity towards the target that each row of a table gives."""

from collections.abc import Iterator, Sequence

import regex

from lexitone.io.cells import text_of
from lexitone.io.processes import batched
from lexitone.io.records import Record
from lexitone.io.texts import Texts, unique_name
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import UNREAD, Score
from lexitone.text.scripts import WORD_END, WORD_START
from lexitone.text.sentences import Extent

ADDED = ("polarity", "tone")
BATCH_SENTENCES = 500
# The row says that its text names the target. So where a script joins endings to a word, any may follow.
WORD_PART = r"[\p{Latin}\p{Cyrillic}\p{Greek}\d]"
EDGES = (WORD_START, WORD_END), (f"(?<!{WORD_PART})", f"(?!{WORD_PART})")


def find_target(text: str, target: str) -> Extent | None:
    """The target's first place in the text, as whole words or else as their plural. Case and spacing do not matter."""
    pattern = r"\s*".join(map(regex.escape, target.split()))
    patterns = (f"{start}{pattern}{ending}{end}" for start, end in EDGES for ending in ("", "e?s"))
    found = next(filter(None, (regex.search(each, text, regex.IGNORECASE) for each in patterns)), None)
    return Extent(*found.span()) if found and pattern else None


def towards(texts: Sequence[str], targets: Sequence[str], model: Scorer) -> list[Score]:
    """A target that its text does not name gets no score."""
    places = {row: place for row, text in enumerate(texts) if (place := find_target(text, targets[row]))}
    scores = dict(zip(places, model.score_targets([texts[row] for row in places], list(places.values())), strict=True))
    return [scores.get(row, UNREAD) for row in range(len(texts))]


def rows_towards(texts: Texts, column: str, model: Scorer) -> tuple[list[str], Iterator[Record]]:
    names = {name: unique_name(f"input_{name}", texts.columns) if name in ADDED else name for name in texts.columns}

    def rows() -> Iterator[Record]:
        for number, records in enumerate(batched(texts.records, BATCH_SENTENCES)):
            written = list(map(texts.text, records))
            if not number:
                model.model.require_readable(written)
            scores = towards(written, [text_of(texts.value(record, column)) for record in records], model)
            for record, score in zip(records, scores, strict=True):
                yield {names[name]: value for name, value in record.items()} | {
                    "polarity": score.polarity,
                    "tone": score.tone,
                }

    return [*names.values(), *ADDED], rows()
