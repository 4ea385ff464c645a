"""What the encoder says of each word: its part in the scores, how loaded it is, and whether it is a target."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from lexitone.scoring.context.encoder import LEAN_PART, LOADED, OPINION_PART, TARGET, TONE, Encoded, sigmoid, softmax
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.context.windows import Windows
from lexitone.scoring.scores import Word
from lexitone.text.sentences import Extent
from lexitone.text.words import CLAUSE_MARKS, SENTENCE_MARKS, tokens

STEEPEST_SIGMOID = 0.25


def explained(sentence: str, windows: Windows, pieces: Pieces) -> list[Word]:
    """A word's part is the network's own estimate of how far the score would move without the word."""
    found = (token for token in tokens(sentence) if token.text not in SENTENCE_MARKS + CLAUSE_MARKS)
    words = [Word(*token, "word" if windows.ids else "unknown", None, None, 0.0, 0.0, 0.0) for token in found]
    inside = pieces_by_word([Extent(word.start, word.end) for word in words], windows.piece_places(pieces))
    if not inside:
        return words
    logits, rows = windows.piece_logits(), np.concatenate(list(inside.values()))
    sizes = np.array(list(map(len, inside.values())))
    starts = sizes.cumsum() - sizes
    moves = np.add.reduceat(np.concatenate(list(map(_moves, windows.encoded)))[rows], starts).tolist()
    means = np.add.reduceat(logits[rows], starts) / sizes[:, None]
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


def pieces_by_word(words: Sequence[Extent], pieces: Sequence[Extent]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for piece, (start, end) in enumerate(pieces):
        at = bisect_right(words, start, key=lambda word: word.end)
        if at < len(words) and words[at].start < end:
            found.setdefault(at, []).append(piece)
    return found
