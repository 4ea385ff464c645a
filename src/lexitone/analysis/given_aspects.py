"""The polarity towards the target that each row of a table gives."""

from collections.abc import Iterator, Sequence

import regex

from lexitone.io.cells import text_of
from lexitone.io.processes import batched
from lexitone.io.progress import with_progress
from lexitone.io.records import Record
from lexitone.io.texts import Texts, output_names
from lexitone.scoring.pooling import pooled
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import Score
from lexitone.text.scripts import WORD_END, WORD_START
from lexitone.text.sentences import Extent

ADDED = ("polarity", "tone")
BATCH_SENTENCES = 500  # For speed.
# The row says that its text names the target. So where a script joins endings to a word, any may follow.
WORD_PART = r"[\p{Latin}\p{Cyrillic}\p{Greek}\d]"
# Compiled once: inside each target's pattern, they took most of a job's time.
EDGES = [
    (regex.compile(start, regex.IGNORECASE), regex.compile(ending + end, regex.IGNORECASE))
    for start, end in ((WORD_START, WORD_END), (f"(?<!{WORD_PART})", f"(?!{WORD_PART})"))
    for ending in ("", "e?s")
]


def find_target(text: str, target: str) -> list[Extent]:
    """The target's places in the text, as whole words or else as their plural. Case and spacing do not matter."""
    pattern = r"\s*".join(map(regex.escape, target.split()))
    spelt = list(regex.finditer(pattern, text, regex.IGNORECASE, overlapped=True)) if pattern else []
    for start, end in EDGES:
        found: list[Extent] = []
        for each in spelt:
            is_free = not found or each.start() >= found[-1].end
            if is_free and start.match(text, each.start()) and (rest := end.match(text, each.end())):
                found.append(Extent(each.start(), rest.end()))
        if found:
            return found
    return []


def towards(texts: Sequence[str], targets: Sequence[str], model: Scorer) -> list[Score]:
    """The mentions are pooled as sentences are. A target that its text does not name gets no score."""

    def scored(places: Sequence[Sequence[Extent]], reads_on: bool) -> list[Score]:
        found = model.towards(texts, places, reads_on)
        return [pooled([row.score for row in rows], [1] * len(rows), model.model.target_cut_offs) for rows in found]

    places = list(map(find_target, texts, targets))
    scores = scored(places, reads_on=False)
    if not model.model.marks_words:
        return scores
    # One sentence may only name a thing, and the next one judge it as "it".
    later = scored([each[-1:] * (score.tone == "neutral") for each, score in zip(places, scores, strict=True)], True)
    return [second if second.tone else first for first, second in zip(scores, later, strict=True)]


def rows_towards(texts: Texts, column: str, model: Scorer) -> tuple[list[str], Iterator[Record]]:
    names = output_names(texts.columns, ADDED)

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

    return [*names.values(), *ADDED], with_progress(rows(), "rows", texts.expected_rows)
