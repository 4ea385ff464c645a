"""What the encoder says of each word: its part in the scores, how loaded it is, and whether it is a target."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import itemgetter

import numpy as np

from lexitone.scoring.context.encoder import LEAN_PART, LOADED, OPINION_PART, TARGET, TONE, Encoded, sigmoid, softmax
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.context.windows import Windows
from lexitone.scoring.scores import Word
from lexitone.text.scripts import HAS_UNSPACED
from lexitone.text.sentences import Extent
from lexitone.text.words import CLAUSE_MARKS, SENTENCE_MARKS, tokens

STEEPEST_SIGMOID = 0.25


def explained(sentence: str, windows: Windows, pieces: Pieces) -> list[Word]:
    """A word's part is the network's own estimate of how far the score would move without the word."""
    places = windows.piece_places(pieces)
    role = "word" if windows.ids else "unknown"
    words = [Word(sentence[slice(*each)], *each, role, None, None, 0.0, 0.0, 0.0) for each in _words(sentence, places)]
    inside = {at: own for at, word in enumerate(words) if (own := pieces_in(Extent(word.start, word.end), places))}
    if not inside:
        return words
    logits, rows = windows.piece_logits(), list(chain(*inside.values()))
    sizes = np.array(list(map(len, inside.values())))
    starts = sizes.cumsum() - sizes
    moves = np.add.reduceat(np.concatenate(list(map(_moves, windows.encoded)))[rows], starts).tolist()
    means = np.add.reduceat(logits[rows], starts) / sizes[:, None]
    means[:, TARGET] = np.maximum.reduceat(logits[rows, TARGET], starts)  # The article in "l'hôtel" is none.
    marks, tones = sigmoid(means[:, [LOADED, TARGET]]).tolist(), softmax(means[:, TONE]).tolist()
    for at, (lean, opinion), (loaded, target), (negative, _, positive) in zip(inside, moves, marks, tones, strict=True):
        word = words[at]
        word.part, word.subjectivity_part = lean / len(windows.ids), opinion / len(windows.ids)
        word.polarity, word.loaded = max(-1.0, min(1.0, lean)), loaded
        word.target, word.towards = target, positive - negative
    return words


def _moves(window: Encoded) -> np.ndarray:
    """Each piece's parts, brought from the scale of the logits to that of the scores."""
    negative, _, positive = window.tones
    lean = np.log(positive / negative)
    slopes = window.polarity / lean if abs(lean) > 1e-6 else positive, STEEPEST_SIGMOID * window.subjectivity
    return np.asarray(window.pieces[:, [LEAN_PART, OPINION_PART]] * slopes)


def _words(sentence: str, pieces: Sequence[Extent]) -> Iterator[Extent]:
    """In a script without spaces, the encoder's pieces stand for words."""
    for text, start, end in tokens(sentence):
        if not text.isascii() and HAS_UNSPACED.search(text):
            cuts = {pieces[at].start for at in pieces_in(Extent(start, end), pieces)}
            inner = (at for at in sorted(cuts) if at > start and HAS_UNSPACED.search(sentence, at - 1, at + 1))
            yield from (Extent(*each) for each in pairwise([start, *inner, end]))
        elif text not in SENTENCE_MARKS + CLAUSE_MARKS:
            yield Extent(start, end)


def pieces_in(stretch: Extent, pieces: Sequence[Extent]) -> range:
    first = bisect_right(pieces, stretch.start, key=itemgetter(1))
    return range(first, bisect_left(pieces, stretch.end, first, key=itemgetter(0)))
