"""How much of a sentence the encoder can read."""

from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.reading.repair import Familiarity
from lexitone.text.emoji import EMOJI_POLARITY
from lexitone.text.memo import Memo
from lexitone.text.words import TOKEN


class Coverage:
    def __init__(self, pieces: Pieces, familiarity: Familiarity) -> None:
        self.pieces, self.familiarity = pieces, familiarity
        self.readable: Memo[bool] = Memo(self._is_readable)

    def of(self, sentence: str) -> float:
        words = [word for word in TOKEN.findall(sentence.lower()) if word[0].isalpha() or word in EMOJI_POLARITY]
        return sum(map(self.readable.__getitem__, words)) / len(words) if words else 0.0

    def _is_readable(self, word: str) -> bool:
        """A word that the encoder can only spell out, letter by letter, is none that it has met."""
        if word in EMOJI_POLARITY or any(map(self.familiarity, word.removesuffix("n't").split("'"))):
            return True
        ids = self.pieces.ids(word)
        is_spelt_out = len(ids) > 1 and len(word) < (2 * len(ids) if len(ids) > 2 else 4)
        return ids.count(self.pieces.unknown) * 2 < len(ids) and not (word.isascii() and is_spelt_out)
