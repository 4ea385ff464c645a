"""What each word does to the encoder's scores, and how loaded it is."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from lexitone.scoring.context.encoder import LOADED, Encoder, sigmoid, softmax
from lexitone.scoring.context.windows import Windows
from lexitone.scoring.scores import Word
from lexitone.text.sentences import Extent
from lexitone.text.words import CLAUSE_MARKS, SENTENCE_MARKS, tokens


def explained(sentence: str, windows: Windows, encoder: Encoder) -> list[Word]:
    """A word's part is how far the score moves when the word is left out."""
    found = (token for token in tokens(sentence) if token.text not in SENTENCE_MARKS + CLAUSE_MARKS)
    words = [Word(*token, "word", None, None, 0.0, 0.0, 0.0) for token in found]
    word_places = [Extent(word.start, word.end) for word in words]
    places, first = windows.piece_places(encoder), 0
    for ids, whole in zip(windows.ids, windows.encoded, strict=True):
        pieces_of, share = pieces_by_word(word_places, places[first : first + len(ids)]), len(ids) / max(len(places), 1)
        first += len(ids)
        if not pieces_of:
            continue
        without = encoder.encode([[each for at, each in enumerate(ids) if at not in out] for out in pieces_of.values()])
        # The head learnt only from edited sentences, so it says which word would go, and not whether any would.
        logits = np.array([whole.pieces[pieces, LOADED].mean() for pieces in pieces_of.values()])
        for at, rest, loaded in zip(pieces_of, without, np.sqrt(sigmoid(logits) * softmax(logits)), strict=True):
            word, move = words[at], whole.polarity - rest.polarity
            word.polarity, word.loaded = max(-1.0, min(1.0, move)), float(loaded)
            word.part += share * move
            word.subjectivity_part += share * (whole.subjectivity - rest.subjectivity)
    return words


def pieces_by_word(words: Sequence[Extent], pieces: Sequence[Extent]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for piece, (start, end) in enumerate(pieces):
        at = bisect_right(words, start, key=lambda word: word.end)
        if at < len(words) and words[at].start < end:
            found.setdefault(at, []).append(piece)
    return found
