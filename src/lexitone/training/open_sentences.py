"""The open sentences that the teachers label for the student."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from lexitone.learning.draws import chance_of
from lexitone.resources.labelled_sets import Labelled
from lexitone.text.sentences import sentences
from lexitone.training.model_labels import text_hash

# Each source's share of the sentences. The catalogue has this for each of its sets, as `taught`.
SHARES = {"quotations": 22.0, "prose": 22.0}
LONG_TEXT, MAX_SENTENCE = 160, 300  # In characters.


def _sentences(row: Labelled) -> Iterator[Labelled]:
    """A long text is cut up, and its label does not hold for the parts."""
    if len(row.text) <= LONG_TEXT or len(parts := list(sentences(row.text))) == 1:
        yield row
    else:
        yield from (Labelled(part, language=row.language, split=row.split) for part in parts)


def draw_open(
    sets: Mapping[str, Sequence[Labelled]], shares: Mapping[str, float], labelled: Collection[str], most: int
) -> Iterator[tuple[str, Labelled]]:
    """Each sentence with the name of its source. `labelled` has the hashes of those that need no teacher."""
    total, taken = sum(shares[name] for name in sets), set(labelled)
    for name, rows in sets.items():
        if shares[name]:
            found = {text_hash(each.text): each for row in rows for each in _sentences(row)}
            fresh = (key for key, row in found.items() if key not in taken and 0 < len(row.text) <= MAX_SENTENCE)
            chosen = heapq.nsmallest(round(most * shares[name] / total), fresh, key=chance_of)
            taken.update(chosen)
            yield from ((name, found[key]) for key in chosen)


def draw_evenly(sets: Mapping[str, Sequence[Labelled]], most: int) -> list[str]:
    """As many sentences from each set, as far as it has them."""
    found = (
        {each.text for row in rows for each in _sentences(row) if len(each.text) <= MAX_SENTENCE}
        for rows in sets.values()
    )
    rounds = zip_longest(*(sorted(texts, key=chance_of) for texts in found))
    return list(dict.fromkeys(filter(None, chain.from_iterable(rounds))))[:most]


def teacher_of(row: Labelled) -> str:
    return "english" if row.language == "en" else "multilingual"
