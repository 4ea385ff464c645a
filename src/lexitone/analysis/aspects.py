"""What people like and dislike: the polarity towards a target, and the noun phrases that opinions are about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import regex

from lexitone.analysis.intervals import mean_of
from lexitone.io.cells import text_of
from lexitone.io.processes import batched
from lexitone.io.records import Record
from lexitone.io.texts import Texts, unique_name
from lexitone.scoring.scorer import Scorer
from lexitone.scoring.scores import UNREAD, Score
from lexitone.text.sentences import Extent

COLUMNS = ["aspect", "count", "polarity", "low", "high", "positive", "negative", "examples"]
ADDED = ("polarity", "tone")
BATCH_SENTENCES = 500
# The parts of a sentence that can be judged. Others mostly say when or where: "at night", "for an hour".
NOT_TARGETS = ("npadvmod", "attr", "pd", "oprd")
MIN_OPINION_SHARE = 0.4
# Other scripts have no spaces, or join articles and particles to a word.
WORD_PART = r"[\p{Latin}\p{Cyrillic}\p{Greek}\d]"


def find_target(text: str, target: str) -> Extent | None:
    """The target's first place in the text, as whole words or else as their plural. Case and spacing do not matter."""
    pattern = r"\s*".join(map(regex.escape, target.split()))
    patterns = (rf"(?<!{WORD_PART}){pattern}{ending}(?!{WORD_PART})" for ending in ("", "e?s"))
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


class Mention(NamedTuple):
    key: str  # The same for "battery", "the batteries" and "its new battery".
    spelling: str
    text_number: int
    sentence: str
    place: Extent


def _mentions(sentence: Any, text_number: int) -> Iterator[Mention]:
    for chunk in sentence.noun_chunks:
        head = chunk.root
        if head.pos_ not in ("NOUN", "PROPN") or head.dep_ in NOT_TARGETS or not head.text[0].isalpha():
            continue
        start = head.i
        while start > chunk.start and sentence[start - 1].dep_ == "compound" and sentence[start - 1].is_alpha:
            start -= 1
        span = sentence[start : head.i + 1]
        key = " ".join([*(token.text for token in span[:-1]), head.lemma_ or head.text]).lower()
        yield Mention(key, span.text.lower(), text_number, sentence.text, Extent(span.start_char, span.end_char))


def _summary(found: Sequence[tuple[int, float, str | None]]) -> tuple[float, float, float]:
    """The mean, and its interval over texts: one writer's mentions of a thing are not independent."""
    texts, polarities, _ = map(np.array, zip(*found, strict=True))
    mean = mean_of(polarities, texts, (-1, 1))
    return mean.value, *mean.interval()


def find_aspects(parsed: Iterable[tuple[Any, int]], model: Scorer, min_count: int = 2) -> pd.DataFrame:
    """`parsed` holds spaCy's sentences, each with the number of its text. The most often judged come first."""
    found: dict[str, list[tuple[int, float, str | None]]] = defaultdict(list)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    extremes: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for batch in batched(parsed, BATCH_SENTENCES):
        mentions = [mention for sentence, number in batch for mention in _mentions(sentence, number)]
        scores = model.score_targets([each.sentence for each in mentions], [each.place for each in mentions])
        for mention, score in zip(mentions, scores, strict=True):
            if score.polarity is not None:
                found[mention.key].append((mention.text_number, score.polarity, score.tone))
                spellings[mention.key][mention.spelling] += 1
                seen = [*extremes[mention.key], (score.polarity, mention.sentence)]
                extremes[mention.key] = [max(seen), min(seen)]
    rows = []
    for key, each in found.items():
        tones = Counter(tone for _, _, tone in each)
        if len(each) >= min_count and tones["positive"] + tones["negative"] >= MIN_OPINION_SHARE * len(each):
            examples = " | ".join(dict.fromkeys(sentence for _, sentence in extremes[key]))
            name = spellings[key].most_common(1)[0][0]
            rows.append((name, len(each), *_summary(each), tones["positive"], tones["negative"], examples))
    rows.sort(key=lambda row: (-row[1], row[0]))
    return pd.DataFrame(rows, columns=COLUMNS).round(4)
